"""The principal axes that other raters would have given.

A thousand more runs of SGD would take minutes. Alternating least squares minimises the same cost,
and from the fitted factors it needs only a few sweeps, for all the resamples at once.
"""

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from factorscope.arrays import Floats
from factorscope.factors.axes import principal_axes, toward
from factorscope.factors.resampling import bootstrap_counts
from factorscope.models.sgd import SGDFactorization
from factorscope.randomness import generator
from factorscope.studies.affect.norms import FACTORS

SWEEPS = 5


def resample_raters(model: SGDFactorization, axes: Floats, draws: int) -> pd.DataFrame:
    """For each draw and item: its two coordinates, and its ratings' sums of squares about zero,
    about the global mean, and about the prediction from factor 1 alone."""
    ratings, penalty = model.ratings, model.penalty
    random = generator(model.seed, "raters")
    counts = bootstrap_counts(ratings.n_users, draws, random).T.astype(float)  # users x draws
    values, rated = ratings.matrix(), ratings.matrix(np.ones(len(ratings)))
    P = np.repeat(model.P.T[:, :, None].astype(float), draws, axis=2)  # factor, user, draw
    for _ in range(SWEEPS):
        Q = _solve(values.T, rated.T, P, counts, penalty)
        P = _solve(values, rated, Q, np.ones_like(Q[0]), penalty)
    weighted = P * np.sqrt(counts)
    drawn = np.stack(
        [toward(principal_axes(weighted[..., d].T, Q[..., d].T)[0], axes) for d in range(draws)]
    )
    unrated = (rated.T @ counts).T == 0
    drawn[unrated] = np.nan

    first = axes[:, 0] / np.linalg.norm(axes[:, 0])
    from_first = (model.P @ (model.Q.T @ first))[ratings.users] * first[ratings.items]
    centres: dict[str, Floats | float] = {
        "about_zero": 0.0,
        "about_mean": ratings.mean,
        "about_factor_1": from_first,
    }
    squares = {
        name: (ratings.matrix((ratings.values - centre) ** 2).T @ counts).T.ravel()
        for name, centre in centres.items()
    }
    return pd.DataFrame(drawn.reshape(-1, 2), columns=FACTORS).assign(
        draw=np.repeat(np.arange(draws), ratings.n_items),
        item=ratings.item_ids.take(np.tile(np.arange(ratings.n_items), draws)),
        **squares,
    )


def _solve(
    values: csr_array, rated: csr_array, X: Floats, weights: Floats, penalty: float
) -> Floats:
    """Each row's y from Σ w(xxᵀ + λI)·y = Σ w·r·x over its ratings, by Cramer's rule.

    SGD applies the penalty once for each rating, so it is inside the sum.
    """
    x1, x2 = X
    a, d = (rated @ (weights * (x * x + penalty)) + 1e-9 for x in X)
    b = rated @ (weights * x1 * x2)
    t1, t2 = (values @ (weights * x) for x in X)
    return np.stack([d * t1 - b * t2, a * t2 - b * t1]) / (a * d - b * b)
