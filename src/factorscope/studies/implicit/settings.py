"""The section `implicit` of the settings."""

from typing import Self

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt, model_validator

from factorscope.schema import Schema
from factorscope.studies.implicit.protocol import Protocol


class Settings(Schema):
    datasets: list[str]
    protocols: dict[str, Protocol]
    splits: PositiveInt
    test_share: float = Field(gt=0, lt=1)
    factors: list[PositiveInt] = Field(min_length=2)
    main_factors: PositiveInt
    """The size at which α and λ are tuned, and the models compared."""
    iterations: PositiveInt
    widenings: NonNegativeInt
    weaker_penalties: list[PositiveFloat]
    """Shares of the tuned λ at which the factors are swept again."""
    resamples: int = Field(ge=100)

    @model_validator(mode="after")
    def _main_is_swept(self) -> Self:
        if self.main_factors not in self.factors:
            raise ValueError("main_factors must be one of factors")
        return self

    def protocol(self, dataset: str) -> Protocol:
        return self.protocols.get(dataset, Protocol())

    def split_names(self, dataset: str) -> list[int]:
        """The test weeks, or the numbers of the random splits."""
        return self.protocol(dataset).test_weeks[: self.splits] or list(range(1, self.splits + 1))
