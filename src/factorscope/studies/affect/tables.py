"""The published tables of the analysis, from those of every data set."""

from collections.abc import Iterator

import pandas as pd

from factorscope.factors.groups import box, extremes
from factorscope.report.latex import latex
from factorscope.studies.affect.norms import AFFECT, FACTORS, FIT, GROUPS

PAPER_SIZES = 31, 13, 15, 24
FOLLOWS = 0.3
CHOICE = ["dataset", "varied", "axes", "threshold"]


def run(
    first: pd.DataFrame, tests: pd.DataFrame, shares: pd.DataFrame, variations: pd.DataFrame
) -> dict[str, object]:
    principal = first[first["axes"] == "principal"]
    plane = pd.concat(_with_groups(rows) for _, rows in principal.groupby("dataset", sort=False))
    members = plane.groupby("dataset", sort=False)[GROUPS].sum().reset_index()
    paper = pd.DataFrame([("Tkalčič et al.", *PAPER_SIZES)], columns=members.columns)
    sizes = pd.concat([paper, members])
    boxes = pd.DataFrame(_boxes(plane, tests))
    key = ["dataset", "factor", "attribute"]
    printed = ["spearman", "spearman_low", "spearman_high", "cliffs_delta", "p_groups_adjusted"]
    return {
        "plane": plane[["dataset", "item", *FACTORS, *GROUPS]],
        "members": plane,
        "group_sizes": sizes,
        "group_sizes_latex": latex(sizes),
        "boxes": boxes,
        "links": tests.set_index(key).reset_index(),
        "links_latex": latex(tests[[*key, *printed]], decimals=3),
        "variance": shares.set_index("dataset").reset_index(),
        "factor_1": pd.DataFrame(_what_factor_1_is(first)),
        "sensitivity": _sensitivity(variations),
        "spread": _spread(variations),
    }


def _with_groups(rows: pd.DataFrame) -> pd.DataFrame:
    masks = [mask for factor in FACTORS for mask in extremes(rows[factor].to_numpy())]
    return rows.assign(**dict(zip(GROUPS, masks, strict=True)))


def _boxes(plane: pd.DataFrame, tests: pd.DataFrame) -> Iterator[dict[str, object]]:
    for dataset, attribute in tests[["dataset", "attribute"]].drop_duplicates().to_numpy():
        for group in GROUPS:
            values = plane.loc[(plane["dataset"] == dataset) & plane[group], attribute].astype(
                float
            )
            key = {"dataset": dataset, "attribute": attribute, "group": group}
            yield key | box(values.to_numpy()) | {"mean": values.mean()}


def _what_factor_1_is(first: pd.DataFrame) -> Iterator[dict[str, object]]:
    """Its correlation with the item's mean rating, and with what Funk's training finds."""
    for dataset, rows in first.groupby("dataset", sort=False):
        principal, funk = (
            rows[rows["axes"] == axes].set_index("item") for axes in ("principal", "funk")
        )
        yield {
            "dataset": dataset,
            "r_with_item_mean": principal["factor_1"].corr(principal["item_mean"]),
            "r_with_funk": principal["factor_1"].corr(funk["factor_1"]),
            "factor_2_r_with_funk": abs(principal["factor_2"].corr(funk["factor_2"])),
        }


def _spread(variations: pd.DataFrame) -> pd.DataFrame:
    """The least, median and greatest Spearman's ρ over the repeats; thresholds do not touch it.

    For factor 2, whose direction means nothing, it is |ρ|.
    """
    rows = variations[(variations["threshold"] == "range") & variations["attribute"].isin(AFFECT)]
    rows = rows.assign(spearman=rows["spearman"].where(rows["factor"] == 1, rows["spearman"].abs()))
    groups = rows.groupby([*CHOICE[:3], "factor", "attribute"], sort=False)["spearman"]
    return groups.agg(["min", "median", "max"]).reset_index()


def _sensitivity(variations: pd.DataFrame) -> pd.DataFrame:
    """For each choice, the share of its fits in which each conclusion holds at face value."""
    rows = variations.set_index([*FIT, "axes", "threshold"])
    first, second = rows[rows["factor"] == 1], rows[rows["factor"] == 2]

    def of(factor: pd.DataFrame, column: str) -> pd.DataFrame:
        table = factor.set_index("attribute", append=True)[column].unstack(sort=False)
        return table.reindex(columns=AFFECT)

    def holds(condition: pd.Series, measured: pd.Series) -> pd.Series:
        return condition.astype(float).where(measured.notna())

    rho, largest = of(first, "spearman"), of(second, "spearman").abs().max(axis=1)
    differ = of(first, "p_groups") < 0.05
    # By group tests: factor 1's groups differ in valence and dominance, and factor 2's in nothing.
    pattern = (differ | rho.isna())[["valence", "dominance"]].all(axis=1) & ~differ["arousal"]
    pattern &= ~(of(second, "p_groups") < 0.05).any(axis=1)
    sizes = [
        f.groupby(level=rows.index.names)[end].first()
        for f in (first, second)
        for end in ("high", "low")
    ]
    fits = pd.DataFrame(
        {
            "T1": holds(rho["valence"] > FOLLOWS, rho["valence"]),
            "T2": holds(rho["dominance"] > FOLLOWS, rho["dominance"]),
            "T3": holds(rho["arousal"].abs() < FOLLOWS, rho["arousal"]),
            "T4": holds(of(first, "median_difference")["arousal"] < 0, rho["arousal"]),
            "T5": holds(largest < FOLLOWS, largest),
            "dominance_groups_differ": holds(differ["dominance"], rho["dominance"]),
            "pattern_by_group_tests": holds(pattern, largest),
        }
    )
    summary = fits.groupby(CHOICE).mean().assign(fits=fits.groupby(CHOICE).size())
    medians = pd.DataFrame(dict(zip(GROUPS, sizes, strict=True))).groupby(CHOICE).median()
    return summary.join(medians).reset_index()
