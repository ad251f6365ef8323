"""What a study measured for a claim. The verdict is not the study's to give."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple


class Interval(NamedTuple):
    low: float
    high: float


@dataclass(frozen=True)
class Evidence:
    id: str
    dataset: str
    """A data set, one of its blocks (`oasis-beauty/1`), or "example" for a source's own numbers."""
    obtained: Sequence[float]
    checks: dict[str, list[Interval]] = field(default_factory=dict)
    """Under the name of each check in `config/claims.yaml`, the intervals that must all pass it."""
    note: str = ""
    part: str = ""
    """For a claim with a row for each of its parts, which one this is."""
