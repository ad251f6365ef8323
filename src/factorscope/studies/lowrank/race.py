"""Alternating against simultaneous learning, from the same start on the same cost."""

from typing import Any

import pandas as pd

from factorscope.data.ratings import Ratings
from factorscope.evaluation.evidence import Evidence, Interval
from factorscope.models.lowrank import AlternatingLowRank, SimultaneousLowRank
from factorscope.randomness import derive_seed


def race(
    ratings: Ratings, dataset: str, iterations: list[int], starts: int, seed: int, **settings: Any
) -> tuple[pd.DataFrame, Evidence]:
    """The cost of each method along the way from the first start, and at the end from each."""
    rows, last = [], max(iterations)
    for start in range(starts):
        for count in sorted(iterations) if start == 0 else [last]:
            common = {"iterations": count, "seed": derive_seed(seed, "start", start), **settings}
            methods = {
                "alternating": AlternatingLowRank(**common),
                "simultaneous, L-BFGS": SimultaneousLowRank(**common),
                "simultaneous, gradient descent": SimultaneousLowRank(
                    method="gradient descent", **common
                ),
            }
            for method, model in methods.items():
                model.fit(ratings)
                rows.append((dataset, method, start + 1, count, model.cost(model.P, model.Q)[0]))
    costs = pd.DataFrame(rows, columns=["dataset", "method", "start", "iterations", "cost"])

    final = costs[costs["iterations"] == last].pivot(index="start", columns="method", values="cost")
    pair = final[["alternating", "simultaneous, L-BFGS"]]
    gaps = pair.iloc[:, 1] / pair.iloc[:, 0] - 1
    note = (
        f"The mean cost of each after {last} iterations from {starts} random starts; the check is "
        "on the range of their relative gap."
    )
    checks = {"relative_gap": [Interval(gaps.min(), gaps.max())]}
    return costs, Evidence("N6", dataset, list(pair.mean()), checks, note)
