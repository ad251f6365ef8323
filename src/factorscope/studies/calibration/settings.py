"""The section `calibration` of the settings."""

from typing import Annotated, Self

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveInt, model_validator

from factorscope.schema import Schema


class Scenario(Schema):
    """A kind of simulated study, and how the obvious procedure goes about it."""

    label: str
    users: int = Field(default=52, ge=10)
    items: int = Field(default=70, ge=10)
    blocks: PositiveInt = 1
    """Each has this many users and items of its own."""
    axes: list[NonNegativeFloat] = Field(default=[0.45], max_length=2)
    """The standard deviation of taste along each true axis."""
    themes: NonNegativeInt = 0
    tie: float = Field(default=0, ge=0, lt=1)
    """Every attribute's correlation with the items' true average liking or popularity."""
    stretch: NonNegativeFloat = 0
    """How much raters differ in the weight that they give to average liking."""
    density: float = Field(default=1, gt=0, le=1)
    long_tail: bool = False
    """Raters differ in activity, and items in popularity."""
    implicit: bool = False
    rare_tags: int = Field(default=0, ge=0, le=2)
    biases: bool = True
    """Whether the obvious procedure's model has biases."""
    factors: list[PositiveInt] = Field(default=[2], min_length=1)
    """The sizes of model that it tries."""
    seeds: PositiveInt = 1
    """How many seeds it tries for each size."""


class Settings(Schema):
    draws: PositiveInt
    """Simulated studies a scenario."""
    effect: float = Field(gt=0, lt=1)
    """The true correlation at which power is measured."""
    scenarios: dict[Annotated[str, Field(pattern=r"^[\w-]+$")], Scenario] = Field(min_length=1)

    @model_validator(mode="after")
    def _leaves_room_for_the_effect(self) -> Self:
        for name, scenario in self.scenarios.items():
            if scenario.tie**2 + self.effect**2 > 1:
                raise ValueError(f"in the scenario {name}, tie² + effect² must not exceed 1")
        return self
