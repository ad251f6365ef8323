"""Learning curves on the first fold, and claim M11: more data against a better algorithm."""

from typing import Any

import pandas as pd

from factorscope.data.ratings import Ratings
from factorscope.data.splits import Split, k_fold
from factorscope.evaluation.compare import held_out_rows, predictions, rmse_difference
from factorscope.evaluation.errors import rmse
from factorscope.randomness import generator
from factorscope.studies.ladder.duel import duel
from factorscope.studies.ladder.entries import Entry
from factorscope.studies.ladder.roster import Roster, side_tables

SIMPLE, BETTER = "bias baseline", "factors with biases"
DUELS = {
    "twice the ratings": ((SIMPLE, 1.0), (BETTER, 0.5)),
    "four times the ratings": ((SIMPLE, 1.0), (BETTER, 0.25)),
    "genres added": (("baseline with genres", 1.0), (BETTER, 1.0)),
}


def run(
    ratings: Ratings,
    films: pd.DataFrame,
    people: pd.DataFrame,
    dataset: str,
    folds: int,
    models: list[tuple[str, Entry]],
    learners: list[str],
    shares: list[float],
    tune: bool,
    seed: int,
    threads: int,
) -> dict[str, Any]:
    train, test = split = next(k_fold(ratings, folds, seed))
    # One order for all shares, so that each training set holds the smaller ones.
    order, tables = generator(seed, "learning").permutation(len(train)), side_tables(films, people)
    predicted, curve = held_out_rows(split), []
    for share in sorted(shares):
        part = train.subset(order < share * len(train))
        roster = Roster(models, tables, tune, part, seed, threads)
        rows = predictions({name: roster[name] for name in learners}, Split(part, test))
        cold = (rows["cold_user"] | rows["cold_item"]).sum()
        for name in learners:
            predicted[_label(name, share)] = rows[name]
            error, gap = rmse(rows[name], rows["rating"]), rmse_difference(rows, name, learners[0])
            curve.append((name, share, len(part), cold, error, *gap))
    pairs = {part: (_label(*first), _label(*second)) for part, (first, second) in DUELS.items()}
    columns = ["model", "share", "training_rows", "cold_rows", "rmse", "gap", "low", "high"]
    return {
        "learning": pd.DataFrame(curve, columns=columns),
        "evidence": [duel("M11", dataset, part, predicted, *pair) for part, pair in pairs.items()],
    }


def _label(model: str, share: float) -> str:
    return f"{model} on {share:.1%} of the rows".replace(".0%", "%")
