"""Our side of each task: the work to time, and the quality of its result."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from problem import ALS, SGD, SWEEP, Problem

from factorscope import Ratings
from factorscope.evaluation.ranking import rank
from factorscope.models import ImplicitALS, ItemKNN, MaskedNMF, Model, SGDFactorization
from factorscope.studies.affect import sweep as paper_sweep

Entry = tuple[Callable[[], Any], Callable[[Any], float]]


def _frame(users: np.ndarray, items: np.ndarray, values: np.ndarray) -> pd.DataFrame:
    # Ids of one length sort as their numbers do, so our rows are in the peers' order.
    return pd.DataFrame({"user": users + 10**8, "item": items + 10**8, "rating": values})


def _ratings(problem: Problem, values: np.ndarray) -> Ratings:
    return Ratings.from_frame(_frame(problem.users, problem.items, values))


def _fitting(problem: Problem, model: Model) -> Entry:
    train, test = _ratings(problem, problem.values), _frame(*problem.test)
    return partial(model.fit, train), lambda m: problem.rmse(m.predict(test["user"], test["item"]))


def sgd(problem: Problem, threads: int, factors: int, **_: Any) -> Entry:
    settings = {"learning_rate": SGD["rate"], "regularization": SGD["penalty"], "starting_sd": 0.01}
    return _fitting(
        problem,
        SGDFactorization(factors=factors, epochs=SGD["epochs"], threads=threads, **settings),
    )


def tuned(problem: Problem, threads: int, **_: Any) -> Entry:
    settings = {
        "learning_rate": 0.06,
        "decay_to": 0.02,
        "regularization": 0.06,
        "starting_sd": 0.005,
    }
    return _fitting(problem, SGDFactorization(factors=100, epochs=10, threads=threads, **settings))


def nmf(problem: Problem, threads: int, **_: Any) -> Entry:
    return _fitting(problem, MaskedNMF(factors=15, threads=threads))


def knn(problem: Problem, threads: int, kept: int, **_: Any) -> Entry:
    train, test = _ratings(problem, problem.values), _frame(*problem.test)
    return (
        lambda: (
            ItemKNN(kept=kept, damping=0.1, threads=threads)
            .fit(train)
            .predict(test["user"], test["item"])
        ),
        problem.rmse,
    )


def sweep(problem: Problem, threads: int, **_: Any) -> Entry:
    ratings = _ratings(problem, problem.values)
    training = {
        "learning_rate": SWEEP["rate"],
        "regularization": SWEEP["penalty"],
        "starting_sd": 0.1,
    }
    rest = SWEEP["epochs"], SWEEP["folds"], training, 0, threads
    return (
        lambda: [paper_sweep.run(ratings, "", f, *rest)["errors"] for f in SWEEP["factors"]],
        lambda errors: pd.concat(errors)["test_rmse"].mean(),
    )


def als(problem: Problem, threads: int, factors: int, goal: float) -> Entry:
    """With the fewest sweeps that reach the peers' cost, found before the clock starts."""
    ratings = _ratings(problem, problem.counts)
    model = partial(
        ImplicitALS,
        factors=factors,
        alpha=ALS["alpha"],
        regularization=ALS["penalty"],
        threads=threads,
    )
    costs = ((n, model(iterations=n).fit(ratings).cost() / len(ratings)) for n in range(4, 30))
    sweeps = next((n for n, cost in costs if cost <= goal), 30)
    return partial(model(iterations=sweeps).fit, ratings), lambda m: problem.als_cost(m.P, m.Q)


def _with_given_factors(problem: Problem, threads: int) -> Model:
    model = ImplicitALS(iterations=1, threads=threads).fit(_ratings(problem, problem.counts))
    model.P, model.Q = problem.factors()
    return model


def top(problem: Problem, threads: int, **_: Any) -> Entry:
    model = _with_given_factors(problem, threads)
    return partial(
        model.recommend, model.ratings.user_ids, 10
    ), lambda lists: 1 / lists["score"].mean()


def ranking(problem: Problem, threads: int, k: int | None, **_: Any) -> Entry:
    """Without k, the measures cover the whole ranking."""
    model, test = _with_given_factors(problem, threads), Ratings.from_frame(_frame(*problem.test))
    return (
        lambda: replace(rank(model, test), k=k or problem.shape[1]).summary(),
        lambda measures: 1 - measures["ndcg"],
    )


def prepare(problem: Problem, threads: int, **_: Any) -> Entry:
    frame = _frame(problem.users, problem.items, problem.values).sample(frac=1, random_state=0)
    return partial(Ratings.from_frame, frame.astype({"user": str, "item": str})), len
