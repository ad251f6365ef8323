"""How well predicted ratings order the test rows, whatever their error."""

import numpy as np
import pandas as pd

from factorscope.arrays import Floats, Ints, Mask


def rank_correlation(users: Ints, actual: Floats, predicted: Floats) -> float:
    """Spearman's ρ between each user's ratings and predictions, averaged over the users whose
    ratings differ. Equal predictions for all of a user's items order nothing, and count as 0."""
    ranks = pd.DataFrame({"actual": actual, "predicted": predicted}).groupby(users).rank()
    x, y = (ranks - ranks.groupby(users).transform("mean")).to_numpy().T
    xy, xx, yy = (np.bincount(users, product) for product in (x * y, x * x, y * y))
    rho = xy / np.sqrt(np.where(xx * yy > 0, xx * yy, 1))
    return float(rho[xx > 0].mean()) if xx.any() else np.nan


def roc(liked: Mask, predicted: Floats) -> tuple[Floats, Floats]:
    """The rates of false and of true positives as the threshold falls through the predictions."""
    level = np.unique(-predicted, return_inverse=True)[1]
    false, true = (np.append(0, np.cumsum(np.bincount(level, kind))) for kind in (~liked, liked))
    return false / false[-1], true / true[-1]


def roc_area(liked: Mask, predicted: Floats) -> float:
    """The chance that a liked row has a higher prediction than another; a tie counts half."""
    false, true = roc(liked, predicted)
    return float(np.trapezoid(true, false))
