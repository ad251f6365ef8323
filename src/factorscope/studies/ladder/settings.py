"""The section `ladder` of the settings."""

from typing import Annotated, Self

from pydantic import Field, PositiveInt, model_validator

from factorscope.schema import Schema
from factorscope.studies.ladder.entries import TABLES, Curve, Entry, Rung, SearchCurve


class Settings(Schema):
    dataset: str
    """Dated ratings, with titles and genres of the items and demographics of the users."""
    tagged: str | None
    """Counts of use, with tags of the items."""
    folds: int = Field(ge=2)
    scored_folds: PositiveInt
    """How many of the folds are run."""
    tune: bool
    """False takes the first of each setting's values."""
    liked: float
    """The lowest rating that counts as a hit in a top-10 list and for the ROC curve."""
    models: dict[str, Entry | None]
    """From the simplest. null leaves a model out."""
    rungs: list[Rung] = Field(min_length=2)
    newcomers: list[str] = Field(min_length=1)
    """The models that are tested on new users and new items."""
    learners: list[str] = Field(min_length=1)
    """The models that are trained on `shares` of the first fold's training rows.
    The others are compared with the first."""
    shares: list[Annotated[float, Field(gt=0, le=1)]] = Field(min_length=1)
    curves: dict[str, Curve]
    searches: dict[str, SearchCurve]

    @property
    def present(self) -> dict[str, Entry]:
        return {name: entry for name, entry in self.models.items() if entry}

    @model_validator(mode="after")
    def _names_are_known(self) -> Self:
        earlier = set(TABLES)
        for name, entry in self.present.items():
            if unknown := set(entry.references()) - earlier:
                raise ValueError(f"{name!r} refers to {min(unknown)!r}, which is no earlier model")
            earlier.add(name)
        named = {*self.newcomers, *self.learners, *(rung.model for rung in self.rungs)}
        if unknown := named - set(self.present):
            raise ValueError(f"there is no model {min(unknown)!r} under `models`")
        return self
