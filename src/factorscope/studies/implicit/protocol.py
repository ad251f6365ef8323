"""How a data set is split, and how its counts become confidence."""

from typing import Literal

from pydantic import Field, PositiveFloat

from factorscope.schema import Schema


class Protocol(Schema):
    confidence: Literal["linear", "log"] = "log"
    binary: bool = False
    """Count every rating as one use."""
    alpha: list[PositiveFloat] = Field(default=[3, 10, 30], min_length=2)
    regularization: list[PositiveFloat] = Field(default=[30, 100, 300], min_length=2)
    """Where tuning starts; a grid whose best value lies on its edge is widened."""
    test_weeks: list[int] = []
    """Test on each of these weeks after training on the four before; if none, split at random."""
