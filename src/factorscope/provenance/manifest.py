"""`manifest.json`: what a run was made from, and the checksum of everything that it published."""

import json
from typing import Any

from pydantic import ValidationError

from factorscope.errors import FactorscopeError
from factorscope.schema import Schema

FORMAT = 1
NAME = "manifest.json"


class Manifest(Schema):
    format: int = FORMAT
    command: str
    date: str
    settings: dict[str, Any]
    seeds: dict[str, int]
    """Every other seed is derived from these and the name of what it is for."""
    versions: dict[str, str]
    code_digest: str
    code: dict[str, str]
    """The digest of each step with everything that it imports."""
    inputs: dict[str, dict[str, Any]]
    """For each data set: its citation, terms and checksums, or how to get it."""
    outputs: dict[str, str]
    private: dict[str, str]
    """Files for the user alone, with ratings or user ids in them."""

    @classmethod
    def parse(cls, text: bytes, origin: object) -> "Manifest":
        try:
            values = json.loads(text)
            if values["format"] > FORMAT:
                raise FactorscopeError(
                    f"{origin} has format {values['format']}, from a newer factorscope; this one "
                    f"reads up to format {FORMAT}."
                )
            return cls.model_validate(values)
        except (json.JSONDecodeError, UnicodeError, KeyError, TypeError, ValidationError):
            raise FactorscopeError(f"The {NAME} of {origin} is damaged, or not ours.") from None
