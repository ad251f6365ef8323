"""How alike items are by their labels, such as genres, and how varied lists of them are."""

import numpy as np
import pandas as pd


def label_vectors(labels: pd.Series) -> pd.DataFrame:
    """Rows whose products are the overlap |A ∩ B| / √(|A||B|) of labels that are joined by "|"."""
    flags = labels.str.get_dummies("|")
    return flags.div(np.sqrt(flags.sum(axis=1).clip(lower=1)), axis=0)


def diversity(lists: pd.DataFrame, vectors: pd.DataFrame) -> float:
    """1 less the mean overlap of two items in a user's list, averaged over the lists."""
    listed = vectors.reindex(lists["item"], fill_value=0).set_axis(lists["user"])
    sizes, own = listed.groupby("user").size(), (listed**2).sum(axis=1).groupby("user").sum()
    # The products of all ordered pairs add up to the squared length of the sum.
    overlaps = (listed.groupby("user").sum() ** 2).sum(axis=1) - own
    return float(1 - (overlaps / (sizes * (sizes - 1)))[sizes > 1].mean())
