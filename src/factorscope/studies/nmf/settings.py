"""The section `nmf` of the settings."""

from pydantic import Field, PositiveInt

from factorscope.schema import Schema


class Settings(Schema):
    dataset: str
    folds: int = Field(ge=2)
    factors: list[PositiveInt] = Field(min_length=1)
    """The values of k that cross-validation chooses from."""
