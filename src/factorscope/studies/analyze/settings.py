"""The section `analyze` of the settings."""

from typing import Self

from pydantic import Field, model_validator

from factorscope.data.registry import Name
from factorscope.schema import Schema
from factorscope.studies.analyze.choices import Candidate, Effort


class Settings(Schema):
    dataset: str
    efforts: list[Effort] = Field(min_length=1)
    explicit: dict[Name, Candidate]
    implicit: dict[Name, Candidate]
    """In each of the two, `factors` is the factor model that is swept and exported."""

    @model_validator(mode="after")
    def _covers_any_size(self) -> Self:
        if any(
            last.up_to
            for last in (self.efforts[-1], self.explicit["factors"], self.implicit["factors"])
        ):
            raise ValueError("the last effort and the models named `factors` must have no `up_to`")
        return self
