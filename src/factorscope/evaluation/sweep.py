"""Training and test error along a fit."""

from collections.abc import Collection
from typing import NamedTuple

import pandas as pd

from factorscope.data.splits import Split
from factorscope.evaluation.errors import rmse
from factorscope.models.sgd import SGDFactorization


class Errors(NamedTuple):
    epochs: int
    train_rmse: float
    test_rmse: float


def epoch_curve(model: SGDFactorization, split: Split, epochs: Collection[int]) -> list[Errors]:
    """The errors at each of these epoch counts, all from one fit."""
    return [
        Errors(epoch, *(rmse(fitted.predict_rows(side), side.values) for side in split))
        for epoch, fitted in model.stages(split.train, epochs)
    ]


def over_folds(errors: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """The mean of each error over the folds, and its standard deviation as `<error>_sd`."""
    groups = errors.drop(columns="fold").groupby(by, sort=False)
    return groups.mean().join(groups.std(), rsuffix="_sd").reset_index()
