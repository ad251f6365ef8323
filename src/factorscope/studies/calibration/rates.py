"""Counts of false findings and of discoveries, as rates with their intervals."""

import pandas as pd
from statsmodels.stats.proportion import proportion_confint

from factorscope.report.latex import latex


def run(counts: pd.DataFrame) -> dict[str, object]:
    """The intervals are Wilson's, at 95%."""
    low, high = proportion_confint(counts["count"], counts["draws"], method="wilson")
    rates = counts.assign(rate=counts["count"] / counts["draws"], low=low, high=high)
    rates.insert(0, "dataset", "simulated")
    columns = rates["measure"] + " (%), " + rates["procedure"]
    percent = rates.assign(column=columns, percent=100 * rates["rate"])
    summary = percent.pivot_table("percent", "label", "column", sort=False).sort_index(axis=1)
    summary = summary.reset_index(names="simulated scenario")
    return {"rates": rates, "summary": summary, "summary_latex": latex(summary, decimals=1)}
