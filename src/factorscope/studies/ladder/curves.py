"""Error against one setting on the first fold: overfitting (M8), and the pace of SGD."""

from typing import Any

import pandas as pd

from factorscope.data.ratings import Ratings
from factorscope.data.splits import k_fold
from factorscope.evaluation.compare import held_out_rows, rmse_difference
from factorscope.evaluation.errors import rmse
from factorscope.evaluation.evidence import Evidence, Interval
from factorscope.models.catalogue import build
from factorscope.studies.ladder.entries import Curve

CHECKS = {"rise_without_penalty": "no penalty", "rise_with_penalty": "with a penalty"}
FEW = 2  # the slides' number of factors beyond which the error rises


def run(
    ratings: Ratings,
    dataset: str,
    folds: int,
    curves: list[tuple[str, Curve]],
    seed: int,
    threads: int,
) -> dict[str, Any]:
    train, test = split = next(k_fold(ratings, folds, seed))
    predicted, rows = held_out_rows(split), []
    for name, curve in curves:
        for value in sorted(curve.values):
            settings = {"seed": seed, "threads": threads, **curve.settings, curve.over: value}
            model = build(curve.model, **settings).fit(train)
            predicted[f"{name} {value}"] = model.predict_rows(test)
            errors = (rmse(model.predict_rows(side), side.values) for side in split)
            rows.append((name, curve.over, value, *errors))
    table = pd.DataFrame(rows, columns=["curve", "setting", "value", "train_rmse", "test_rmse"])
    points = table["curve"] + " " + table["value"].astype(str)
    best = points[table.groupby("curve")["test_rmse"].transform("idxmin")]
    table[["behind", "low", "high"]] = [
        rmse_difference(predicted, *pair) for pair in zip(points, best, strict=True)
    ]

    most = table.loc[table["setting"] == "factors", "value"].max()
    rises = {
        check: rmse_difference(predicted, f"{name} {most}", f"{name} {FEW}")
        for check, name in CHECKS.items()
        if {f"{name} {most}", f"{name} {FEW}"} <= set(predicted)
    }
    checks = {check: [Interval(rise.low, rise.high)] for check, rise in rises.items()}
    note = f"The change in RMSE from {FEW} to {most} factors, without a penalty and with one."
    obtained = [rise.estimate for rise in rises.values()]
    return {"curves": table, "evidence": [Evidence("M8", dataset, obtained, checks, note)]}
