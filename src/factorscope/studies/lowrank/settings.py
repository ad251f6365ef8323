"""The section `lowrank` of the settings."""

from pydantic import Field, PositiveFloat, PositiveInt

from factorscope.schema import Schema


class Settings(Schema):
    dataset: str
    """Ratings of items that have a title and genres."""
    factors: PositiveInt
    regularization: PositiveFloat
    iterations: list[PositiveInt] = Field(min_length=1)
    """Where the cost is read off; the methods are compared at the last."""
    starts: PositiveInt
    """Random starts from which the methods are compared."""
    related: PositiveInt
