"""Comparing models on the same test rows, with an interval for each difference."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from factorscope.arrays import Floats
from factorscope.data.ratings import codes
from factorscope.data.splits import Split
from factorscope.evaluation.errors import mae, rmse
from factorscope.models.base import Model

ROW = ["user", "item", "rating", "cold_user", "cold_item"]
"""The columns of a table of predictions that are not a model's."""


class Difference(NamedTuple):
    """An estimate with its 95% interval."""

    estimate: float
    low: float
    high: float


def held_out_rows(split: Split) -> pd.DataFrame:
    """The test rows, and whether the training rows lack the user or the item of each."""
    train, test = split
    rows = test.to_frame().assign(
        cold_user=(codes(test.user_ids, train.user_ids) < 0)[test.users],
        cold_item=(codes(test.item_ids, train.item_ids) < 0)[test.items],
    )
    return rows[ROW]


def predictions(models: Mapping[str, Model], split: Split) -> pd.DataFrame:
    """Fit each model, and add its predictions to `held_out_rows` as a column. No row is dropped.

    The tables of several folds can be concatenated, and then go to the functions below.
    """
    columns = {name: m.fit(split.train).predict_rows(split.test) for name, m in models.items()}
    return held_out_rows(split).assign(**columns)


def leaderboard(table: pd.DataFrame) -> pd.DataFrame:
    """A row for each model: `model, rmse, mae, rows, cold_rows, behind, low, high, preferred`.

    `behind` is the RMSE less the best one, with its interval. With the models in order from the
    simplest, `preferred` marks the first that is not clearly behind: where there is no clear
    winner, the simpler model is the better choice.
    """
    models, actual = table.columns.drop(ROW), table["rating"].to_numpy()
    board = pd.DataFrame(
        {
            "model": models,
            "rmse": [rmse(table[model].to_numpy(), actual) for model in models],
            "mae": [mae(table[model].to_numpy(), actual) for model in models],
            "rows": len(table),
            "cold_rows": (table["cold_user"] | table["cold_item"]).sum(),
        }
    )
    best = models[board["rmse"].argmin()]
    board[["behind", "low", "high"]] = [rmse_difference(table, model, best) for model in models]
    return board.assign(preferred=board.index == (board["low"] <= 0).idxmax())


def rmse_difference(table: pd.DataFrame, first: str, second: str) -> Difference:
    """The RMSE of the first model less that of the second, so negative if the first is better.

    It equals the mean difference in squared error, divided by the sum of the two RMSEs.
    """
    a, b = ((table[model] - table["rating"]).to_numpy() ** 2 for model in (first, second))
    both = np.sqrt(a.mean()) + np.sqrt(b.mean())
    return clustered_mean((a - b) / (both or 1.0), [table["user"], table["item"]])


def clustered_mean(values: Floats, groupings: Sequence[pd.Series]) -> Difference:
    """The mean, with a variance that adds up the cluster variances of the groupings.

    The errors of one user go together, and so do those of one item: an interval that takes
    ratings or folds as independent is far too narrow. For G groups and N values,

        variance = G/(G − 1) · Σ_groups (Σ deviations from the mean)² / N²

    The margin is Student's, for the grouping with the fewest groups: a few users prove little.
    """
    mean, variance = float(values.mean()), 0.0
    if not values.any():
        return Difference(0.0, 0.0, 0.0)
    fewest = len(values)
    for labels in groupings:
        sums = np.bincount(labels.factorize()[0], values - mean) / len(values)
        variance += (sums**2).sum() * len(sums) / (len(sums) - 1) if len(sums) > 1 else np.inf
        fewest = min(fewest, len(sums))
    margin = stdtrit(max(fewest - 1, 1), 0.975) * variance**0.5
    return Difference(mean, float(mean - margin), float(mean + margin))
