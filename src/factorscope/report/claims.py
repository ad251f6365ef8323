"""The entries of `config/claims.yaml`, and the rules that turn evidence into verdicts."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, Self

from pydantic import model_validator

from factorscope.evaluation.evidence import Evidence, Interval
from factorscope.schema import Schema

Outcome = Literal["holds", "fails", "undecided"]


class Check(Schema):
    """Where an interval must lie. It holds if wholly there, and fails if wholly elsewhere."""

    of: str
    """What the interval is of, in words."""
    above: float | None = None
    below: float | None = None

    @model_validator(mode="after")
    def _has_a_bound(self) -> Self:
        if self.above is None and self.below is None:
            raise ValueError("a check needs `above`, `below` or both")
        return self

    def outcome(self, interval: Interval) -> Outcome:
        low = float("-inf") if self.above is None else self.above
        high = float("inf") if self.below is None else self.below
        if low < interval.low and interval.high < high:
            return "holds"
        return "fails" if interval.high < low or high < interval.low else "undecided"

    def __str__(self) -> str:
        bounds = self.model_dump(exclude={"of"}, exclude_none=True).items()
        return " and ".join(f"{side} {bound:g}" for side, bound in bounds)


class Result(NamedTuple):
    check: str
    low: float
    high: float
    rule: str
    outcome: Outcome


Published = list[float] | str


class Claim(Schema):
    study: str
    claim: str
    published: Published
    parts: dict[str, Published] = {}
    """What was published for each part, where a claim has a row for each."""
    tolerance: float | None = None
    """For the source's own inputs: how far each obtained number may be from the published one."""
    checks: dict[str, Check] = {}
    """For other data: where the intervals of these names must lie."""
    erratum: bool = False
    """A failure shows an error in the source itself, not a difference of data."""
    decimals: int = 2
    datasets: list[str] | None = None
    """The data sets that can speak to it, if not all of its study's; none for a worked example."""
    table: str
    figure: str | None = None

    def results(self, evidence: Evidence) -> Iterator[Result]:
        if self.tolerance is not None:
            pairs = zip(evidence.obtained, map(float, self.published), strict=True)
            for number, (obtained, published) in enumerate(pairs, start=1):
                close = abs(obtained - published) <= self.tolerance
                rule = f"within {self.tolerance:g} of {published}"
                yield Result(
                    f"value {number}", obtained, obtained, rule, "holds" if close else "fails"
                )
        for name, check in self.checks.items():
            # What was not measured can neither hold nor fail.
            for interval in evidence.checks.get(name) or [Interval(float("nan"), float("nan"))]:
                yield Result(check.of, *interval, str(check), check.outcome(interval))

    def verdict(self, evidence: Evidence) -> str:
        outcomes = {result.outcome for result in self.results(evidence)}
        word = "replicated" if self.tolerance is None else "reproduced"
        if "fails" in outcomes:
            return "erratum" if self.erratum else f"not {word}"
        return word if outcomes == {"holds"} else "inconclusive"
