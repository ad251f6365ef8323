"""How much work a data set gets, and the models that compete on it."""

from typing import Any

from pydantic import Field, PositiveInt

from factorscope.schema import Schema

LEAST_TO_TUNE = 100  # ratings; with fewer, a validation set of a tenth says nothing
RANKED_USERS = 5_000  # a full ranking costs users x items, and this many settle the mean


class Limited(Schema):
    up_to: PositiveInt | None = None
    """The most ratings that this is used for."""

    def suits(self, ratings: int) -> bool:
        return self.up_to is None or ratings <= self.up_to


class Effort(Limited):
    folds: int = Field(ge=2)
    scored: PositiveInt
    """How many of the folds are tested on."""
    factors: list[PositiveInt] = Field(min_length=1)
    epochs: list[PositiveInt] = Field(min_length=1)


class Candidate(Limited):
    model: str
    """A class in `factorscope.models`."""
    settings: dict[str, Any] = {}
    grid: dict[str, list[Any]] = {}
    """Settings that are tuned, inside the training data."""
