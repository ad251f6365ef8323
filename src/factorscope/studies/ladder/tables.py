"""The folds together: every measure of every model, the ladder's steps, and M7, M9 and M10."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from factorscope.data.ratings import Ratings
from factorscope.evaluation.compare import clustered_mean, leaderboard, rmse_difference
from factorscope.evaluation.evidence import Evidence, Interval
from factorscope.evaluation.order import roc
from factorscope.report.latex import latex
from factorscope.studies.ladder.duel import duel
from factorscope.studies.ladder.entries import Rung

# One fixed pair: among hundreds, some would differ by chance. An SVD of a filled
# matrix favours popular items, which should help its lists and not its error.
RANKS_WELL, PREDICTS_WELL = "filled SVD", "factors with biases"


def run(
    ratings: Ratings,
    predicted: pd.DataFrame,
    lists: pd.DataFrame,
    precisions: pd.DataFrame,
    chosen: pd.DataFrame,
    dataset: str,
    rungs: list[Rung],
    surprise: dict[str, float],
    liked: float,
) -> dict[str, Any]:
    errors = leaderboard(predicted)
    errors["surprise"] = errors["model"].map(surprise)
    steps = _steps(predicted, rungs, errors.set_index("model")["rmse"])
    evidence = [
        duel("M7", dataset, kind.strip(", "), predicted, f"item kNN{kind}", f"user kNN{kind}")
        for kind in (", weighted mean", " with biases")
    ]
    for old, new in pairwise(rungs):
        step = duel("M9", dataset, f"{old.label} to {new.label}", predicted, new.model, old.model)
        note = f"The RMSE before and after: {old.model}; {new.model}."
        evidence.append(replace(step, obtained=step.obtained[::-1], note=note))
    tuned = chosen.groupby(["model", "setting"], sort=False)["value"].agg("; ".join)
    return {
        "errors": errors,
        "steps": steps,
        "steps_latex": latex(steps, decimals=4),
        "lists": lists.groupby("model", sort=False).mean().reset_index(),
        "roc": _roc(predicted, liked, rungs),
        "tuned": tuned.reset_index(name="by_fold"),
        "long_tail": _long_tail(ratings),
        "evidence": [*evidence, _orders_differ(dataset, predicted, precisions)],
    }


def _steps(predicted: pd.DataFrame, rungs: list[Rung], rmse: pd.Series) -> pd.DataFrame:
    changes = [rmse_difference(predicted, new.model, old.model) for old, new in pairwise(rungs)]
    rows = [(rung.label, rung.model, rung.netflix, rmse[rung.model]) for rung in rungs]
    steps = pd.DataFrame(rows, columns=["step", "model", "netflix", "rmse"])
    return steps.join(pd.DataFrame(changes, steps.index[1:], ["change", "low", "high"]))


def _roc(predicted: pd.DataFrame, liked: float, rungs: list[Rung]) -> pd.DataFrame:
    rates, hit = np.linspace(0, 1, 51), (predicted["rating"] >= liked).to_numpy()
    curves = {r.label: np.interp(rates, *roc(hit, predicted[r.model].to_numpy())) for r in rungs}
    wide = pd.DataFrame(curves).assign(false_positive_rate=rates)
    return wide.melt("false_positive_rate", var_name="step", value_name="true_positive_rate")


def _long_tail(ratings: Ratings) -> pd.DataFrame:
    """The items in fifty groups, from the most rated."""
    groups = np.array_split(np.sort(ratings.item_counts)[::-1], min(50, ratings.n_items))
    return pd.DataFrame(
        {
            "share_of_items": np.cumsum([len(group) for group in groups]) / ratings.n_items,
            "ratings_per_item": [group.mean() for group in groups],
            "share_of_ratings": np.cumsum([group.sum() for group in groups]) / len(ratings),
        }
    )


def _orders_differ(dataset: str, predicted: pd.DataFrame, precisions: pd.DataFrame) -> Evidence:
    errors = duel("M10", dataset, "", predicted, RANKS_WELL, PREDICTS_WELL)
    if not errors.obtained:
        return errors
    pair = precisions[[RANKS_WELL, PREDICTS_WELL]]
    gain = clustered_mean((pair[RANKS_WELL] - pair[PREDICTS_WELL]).to_numpy(), [precisions["user"]])
    return replace(
        errors,
        obtained=[*errors.obtained, *pair.mean()],
        checks=errors.checks | {"precision_difference": [Interval(gain.low, gain.high)]},
        note=f"{errors.note} Then their precision at 10.",
    )
