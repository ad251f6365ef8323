"""The section `affect` of the settings."""

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from factorscope.schema import Schema


class Training(Schema):
    """In the ratings' own units; null adapts to the scale."""

    learning_rate: PositiveFloat | None
    regularization: NonNegativeFloat | None
    starting_sd: PositiveFloat | None


class Sweep(Schema):
    folds: int = Field(ge=2)
    factors: list[PositiveInt] = Field(min_length=1)
    epochs: list[PositiveInt] = Field(min_length=1)
    curve_factors: PositiveInt
    """The size of the model whose error is followed through `curve_epochs`."""
    curve_epochs: list[PositiveInt] = Field(min_length=1)


class Repeats(Schema):
    seeds: PositiveInt
    splits: PositiveInt
    """In place of seeds, where norms must come from one half of the raters."""
    draws: NonNegativeInt
    """Draws of 52 raters and 70 items from each larger full matrix."""
    resamples: int = Field(ge=100)


class Settings(Schema):
    datasets: list[str]
    """Ratings of pictures or videos with affective norms: these decide the claims."""
    illustrations: list[str]
    """Data that go through the whole study and decide nothing."""
    training: Training
    sweep: Sweep
    epochs: PositiveInt
    """For the two factors that are interpreted."""
    repeats: Repeats
    sign_flips: int = Field(ge=999)
