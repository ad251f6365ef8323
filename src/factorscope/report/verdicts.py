"""The step that judges every claim: `claims.csv`, with each verdict's reason in `checks.csv`."""

import math
from collections.abc import Iterator
from typing import Any

import pandas as pd

from factorscope.evaluation.evidence import Evidence
from factorscope.report.claims import Claim, Result

COLUMNS = ["id", "study", "dataset", "claim", "published", "obtained", "verdict", "note"]


def run(
    evidence: list[Evidence],
    claims: list[tuple[str, Claim]],
    deciding: dict[str, list[str]],
    datasets: dict[str, dict[str, Any]],
) -> dict[str, pd.DataFrame]:
    rows, checks = [], []
    for id_, claim in claims:
        judged_on = [
            d for d in deciding[claim.study] if claim.datasets is None or d in claim.datasets
        ]
        for found in _admissible(evidence, id_, deciding[claim.study]):
            caveat = datasets.get(found.dataset.partition("/")[0], {}).get("caveat", "")
            rows.append(_row(claim, found, claim.verdict(found), f"{found.note} {caveat}".strip()))
            checks += [(id_, found.dataset, found.part, *result) for result in claim.results(found)]
        for name in judged_on:
            if how_to_get := datasets[name]["missing"]:
                rows.append(_row(claim, Evidence(id_, name, []), "not run", how_to_get))
    return {
        "claims": pd.DataFrame(rows, columns=COLUMNS),
        "checks": pd.DataFrame(checks, columns=["id", "dataset", "part", *Result._fields]),
    }


def _admissible(evidence: list[Evidence], id_: str, deciding: list[str]) -> Iterator[Evidence]:
    """Simulations, and data that only illustrate a study, decide nothing."""
    for found in evidence:
        if found.id == id_ and found.dataset.partition("/")[0] in (*deciding, "example"):
            yield found


def _row(claim: Claim, found: Evidence, verdict: str, note: str) -> list[str]:
    text = f"{claim.claim}: {found.part}" if found.part else claim.claim
    published = claim.parts.get(found.part, claim.published)
    if not isinstance(published, str):
        published = ";".join(repr(number).removesuffix(".0") for number in published)
    measured = [number for number in found.obtained if not math.isnan(number)]
    obtained = ";".join(f"{number:z.{claim.decimals}f}" for number in measured)
    return [found.id, claim.study, found.dataset, text, published, obtained, verdict, note]
