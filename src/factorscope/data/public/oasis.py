"""Ratings of felt beauty for the 900 OASIS pictures, and the pictures' norms."""

import numpy as np
import pandas as pd
from scipy.io import loadmat

from factorscope.data.public.source import Source


def ratings(source: Source) -> pd.DataFrame:
    matrix = loadmat(source.paths["corrData.mat"])["corrData"]
    rows, columns = np.nonzero(~np.isnan(matrix))
    # Blocks are numbered by their first rater, so leading with the subset keeps the authors' order.
    subsets = source.table("means_per_image.csv", index_col="item")["subset"]
    raters = [
        f"{subset}-{row + 1:03}" for subset, row in zip(subsets[columns + 1], rows, strict=True)
    ]
    return pd.DataFrame({"user": raters, "item": columns + 1, "rating": matrix[rows, columns]})


def items(source: Source) -> pd.DataFrame:
    norms = source.table("means_per_image.csv")
    return pd.DataFrame(
        {
            "item": norms["item"],
            "title": norms["Theme"],
            "theme": norms["Theme"].str.replace(r"\s*\d+\s*$", "", regex=True),
            "valence": norms["Valence_mean"],
            "arousal": norms["Arousal_mean"],
        }
    )
