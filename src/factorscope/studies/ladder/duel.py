"""The evidence for a claim that one model has a lower error than another."""

import pandas as pd

from factorscope.evaluation.compare import rmse_difference
from factorscope.evaluation.errors import rmse
from factorscope.evaluation.evidence import Evidence, Interval


def duel(
    id_: str, dataset: str, part: str, rows: pd.DataFrame, first: str, second: str
) -> Evidence:
    """The two RMSEs, and the interval of the first less the second."""
    if absent := [name for name in (first, second) if name not in rows]:
        return Evidence(id_, dataset, [], note=f"The settings leave out {absent[0]}.", part=part)
    errors = [rmse(rows[name], rows["rating"]) for name in (first, second)]
    checks = {"rmse_difference": [Interval(*rmse_difference(rows, first, second)[1:])]}
    return Evidence(id_, dataset, errors, checks, f"The RMSE of: {first}; {second}.", part)
