"""The published tables, from those of every data set."""

import pandas as pd

from factorscope.report.latex import latex
from factorscope.studies.implicit import names

COLUMNS = ["dataset", "model", "factors", "measure", "x", "value", "low", "high"]
# The paper's values: expected percentile rank, and the share in the top 1%.
PUBLISHED = [
    (names.POPULARITY, 0, 16.46, 12.7),
    (names.NEIGHBOURHOOD, 0, 10.74, 24.1),
    (names.FULL, 10, 10.83, None),
    (names.FULL, 20, 9.59, None),
    (names.FULL, 50, 8.93, None),
    (names.FULL, 100, 8.56, 27.1),
    (names.FULL, 200, 8.35, None),
    (names.RAW, 100, 13.40, None),
    (names.BINARY, 100, 10.49, None),
    (names.REPEATS, 100, None, 53.2),
]


def run(
    results: pd.DataFrame, comparisons: pd.DataFrame, tuning: pd.DataFrame, counts: pd.DataFrame
) -> dict[str, object]:
    results = results[COLUMNS]
    is_curve = results["measure"].isin(["in_top", "by_popularity", "by_activity"])
    top_1 = results[(results["measure"] == "in_top") & (results["x"] == 1)].assign(measure="top_1")
    models = pd.concat([results[~is_curve], top_1]).drop(columns="x")
    wide = models.pivot_table("value", COLUMNS[:3], "measure", sort=False).reset_index()
    return {
        "models": models,
        "models_latex": latex(wide),
        "curves": results[is_curve],
        "comparisons": comparisons,
        "tuning": tuning,
        "splits": counts,
        "published": pd.DataFrame(
            PUBLISHED, columns=["model", "factors", "percentile_rank", "top_1"]
        ),
    }
