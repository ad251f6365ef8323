"""The evidence for claims T1 to T6, read off the published tables."""

from collections.abc import Iterator

import pandas as pd

from factorscope.evaluation.evidence import Evidence, Interval
from factorscope.studies.affect.norms import AFFECT


def run(
    links: pd.DataFrame, boxes: pd.DataFrame, variance: pd.DataFrame
) -> dict[str, list[Evidence]]:
    evidence: list[Evidence] = []
    for name, rows in links.groupby("dataset", sort=False):
        first, second = (rows[rows["factor"] == j].set_index("attribute") for j in (1, 2))
        evidence += _first_factor(name, first, boxes[boxes["dataset"] == name])
        evidence.append(_second_factor(name, second))
        shares = variance[variance["dataset"] == name]
        intervals = list(map(Interval, shares["low"], shares["high"]))
        note = "The first share counts the global mean as variance; the second does not."
        evidence.append(Evidence("T6", name, list(shares["share"]), {"share": intervals}, note))
    return {"evidence": evidence}


def _first_factor(name: str, links: pd.DataFrame, boxes: pd.DataFrame) -> Iterator[Evidence]:
    for id_, attribute in (
        ("T1", "valence"),
        ("T2", "dominance"),
        ("T3", "arousal"),
        ("T4", "arousal"),
    ):
        if attribute not in links.index:
            yield Evidence(id_, name, [], note=f"This data set has no {attribute} norms.")
            continue
        row = links.loc[attribute]
        if id_ == "T4":
            groups = boxes[boxes["attribute"] == attribute].set_index("group")
            spread = groups["q3"] - groups["q1"]
            note = f"Interquartile ranges: G1.1 {spread['G1.1']:.2f}, G1.2 {spread['G1.2']:.2f}."
            # The table has G1.1 less G1.2.
            rise = Interval(-row["median_difference_high"], -row["median_difference_low"])
            yield Evidence(id_, name, [-row["median_difference"]], {"difference": [rise]}, note)
        else:
            level = "90" if id_ == "T3" else ""
            interval = Interval(row[f"spearman_low{level}"], row[f"spearman_high{level}"])
            yield Evidence(id_, name, [row["spearman"]], {"spearman": [interval]})


def _second_factor(name: str, links: pd.DataFrame) -> Evidence:
    """A norm that the data lack leaves the claim open, unless another already refutes it."""
    affect = links[links.index.isin(AFFECT)]
    checks = {
        str(attribute): [Interval(row["spearman_low90"], row["spearman_high90"])]
        for attribute, row in affect.iterrows()
    }
    strongest = affect["spearman"].abs().nlargest(1)
    return Evidence(
        "T5", name, list(strongest), checks, "".join(f"Largest for {a}." for a in strongest.index)
    )
