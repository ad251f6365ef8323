"""How the settings name a model."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import AfterValidator, Field, PositiveInt

from factorscope.models.catalogue import module_of
from factorscope.schema import Schema

TABLES = ("genres", "documents", "demographics")


def _in_catalogue(name: str) -> str:
    module_of(name)
    return name


class _Named(Schema):
    model: Annotated[str, AfterValidator(_in_catalogue)]
    """A class of `factorscope.models`."""
    settings: dict[str, Any] = Field(default={})


class Entry(_Named):
    """A value "@name" in `settings` stands for an earlier model, or for one of TABLES."""

    tune: dict[str, Annotated[list[Any], Field(min_length=1)]] = Field(default={})
    """Values to choose from on a validation split of the training rows."""
    surprise: float | None = None
    """The RMSE that Surprise's README gives for its counterpart on ml-100k."""

    def references(self) -> Iterator[str]:
        for value in self.settings.values():
            yield from filter(None, map(reference, value if isinstance(value, list) else [value]))


class Curve(_Named):
    """A model with each of several values of one setting."""

    over: str
    values: list[PositiveInt] = Field(min_length=1)


class SearchCurve(Curve):
    similarity: str


class Rung(Schema):
    label: str
    model: str
    netflix: float | None


def reference(value: Any) -> str | None:
    return value[1:] if isinstance(value, str) and value.startswith("@") else None
