"""Choosing hyper-parameters without a look at the test rows."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, TypeVar

from factorscope.data.ratings import Ratings
from factorscope.data.splits import Split, holdout
from factorscope.evaluation.errors import rmse
from factorscope.models.base import Model

M = TypeVar("M", bound=Model)
VALIDATION_SHARE = 0.1


def validation_split(train: Ratings, seed: int) -> Split:
    """A tenth of the training rows, set aside to stand in for the test rows."""
    return holdout(train, VALIDATION_SHARE, seed)


def held_out_rmse(model: Model, test: Ratings) -> float:
    return rmse(model.predict_rows(test), test.values)


def tune(
    model: M,
    grid: Mapping[str, Sequence[Any]],
    validation: Split,
    loss: Callable[[Model, Ratings], float] = held_out_rmse,
) -> M:
    """An unfitted copy of `model` with the grid's values that give the lowest validation loss.

    Of equals, the first wins. `validation` must be a split of the training rows alone.
    """

    def error(values: dict[str, Any]) -> float:
        return loss(replace(model, **values).fit(validation.train), validation.test)

    choices = [dict(zip(grid, values, strict=True)) for values in product(*grid.values())]
    return replace(model, **(min(choices, key=error) if len(choices) > 1 else choices[0]))
