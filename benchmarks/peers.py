"""The peers' side of each task, each from its own prepared structure and at its best settings."""

import os
from collections.abc import Callable
from functools import partial
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from problem import ALS, SGD, SWEEP, Problem
from scipy.sparse import csr_matrix

Entry = tuple[Callable[[], Any], Callable[[Any], float]]


def _frame(problem: Problem) -> pd.DataFrame:
    rows = pd.DataFrame({"user": problem.users, "item": problem.items, "rating": problem.values})
    return rows.sample(frac=1, random_state=0)


def _cornac_set(rows: pd.DataFrame, shape: tuple[int, int]) -> Any:
    from cornac.data import Dataset

    maps = ({k: k for k in range(n)} for n in shape)
    return Dataset(
        *shape,
        *maps,
        (rows["user"].to_numpy(int), rows["item"].to_numpy(int), rows["rating"].to_numpy()),
    )


def _cornac_predict(model: Any, users: np.ndarray, items: np.ndarray) -> np.ndarray:
    dots = np.einsum("nk,nk->n", model.u_factors[users], model.i_factors[items])
    return (
        dots + (model.global_mean + model.u_biases[users] + model.i_biases[items]) * model.use_bias
    )


def sgd_cornac(problem: Problem, threads: int, factors: int) -> Entry:
    from cornac.models import MF

    # SGD waits on memory: ratings are shuffled within runs of users, as ours are.
    rows = _frame(problem).sort_values("user", key=lambda users: users // 256, kind="stable")
    train = _cornac_set(rows, problem.shape)
    model = partial(
        MF,
        k=factors,
        max_iter=SGD["epochs"],
        learning_rate=SGD["rate"],
        lambda_reg=SGD["penalty"],
        num_threads=threads,
    )
    return lambda: model().fit(train), lambda m: problem.rmse(_cornac_predict(m, *problem.test[:2]))


def _cornac_fit(
    rows: pd.DataFrame, shape: tuple[int, int], factors: int, epochs: int, fold: int
) -> float:
    from cornac.models import MF

    tested = np.arange(len(rows)) % SWEEP["folds"] == fold
    random, test = np.random.default_rng(fold), rows[tested]
    start = {
        side: 0.1 * random.standard_normal((n, factors), np.float32)
        for side, n in zip("UV", shape, strict=True)
    }
    settings = {"learning_rate": SWEEP["rate"], "lambda_reg": SWEEP["penalty"], "use_bias": False}
    model = MF(k=factors, max_iter=epochs, num_threads=1, init_params=start, **settings)
    predicted = _cornac_predict(
        model.fit(_cornac_set(rows[~tested], shape)), test["user"], test["item"]
    )
    return float(np.sqrt(np.mean((np.clip(predicted, 1, 5) - test["rating"]) ** 2)))


def sweep_cornac(problem: Problem, threads: int) -> Entry:
    from joblib import Parallel, delayed

    rows, grid = (
        _frame(problem),
        list(product(SWEEP["factors"], SWEEP["epochs"], range(SWEEP["folds"]))),
    )
    return lambda: Parallel(threads)(
        delayed(_cornac_fit)(rows, problem.shape, *fit) for fit in grid
    ), np.mean


def prepare_cornac(problem: Problem, threads: int) -> Entry:
    from cornac.data import Dataset

    rows = list(_frame(problem).astype({"user": str, "item": str}).itertuples(index=False))
    return partial(Dataset.from_uir, rows), lambda train: train.num_ratings


def _surprise_set(rows: pd.DataFrame) -> Any:
    from surprise import Dataset, Reader

    return Dataset.load_from_df(rows, Reader(rating_scale=(1, 5)))


def _surprise_rmse(problem: Problem, model: Any) -> float:
    pairs = zip(*(column.tolist() for column in problem.test[:2]), strict=True)
    return problem.rmse(np.array([model.predict(user, item).est for user, item in pairs]))


def _surprise_fitting(problem: Problem, model: Any) -> Entry:
    # Surprise walks its users' lists, which must lie together in memory.
    train = _surprise_set(_frame(problem).sort_values("user", kind="stable")).build_full_trainset()
    return partial(model.fit, train), partial(_surprise_rmse, problem)


def sgd_surprise(problem: Problem, threads: int, factors: int) -> Entry:
    from surprise import SVD

    settings = {"n_epochs": SGD["epochs"], "lr_all": SGD["rate"], "reg_all": SGD["penalty"]}
    return _surprise_fitting(problem, SVD(n_factors=factors, init_std_dev=0.01, **settings))


def nmf_surprise(problem: Problem, threads: int) -> Entry:
    from surprise import NMF

    return _surprise_fitting(problem, NMF(n_factors=15, n_epochs=50))


def knn_surprise(problem: Problem, threads: int, kept: int) -> Entry:
    from surprise import KNNBaseline

    similarity = {"name": "pearson_baseline", "user_based": False}
    fit, score = _surprise_fitting(
        problem, KNNBaseline(k=30, sim_options=similarity, verbose=False)
    )
    return lambda: score(fit()), float


def sweep_surprise(problem: Problem, threads: int) -> Entry:
    from surprise import SVD
    from surprise.model_selection import GridSearchCV

    grid = {"n_factors": SWEEP["factors"], "n_epochs": SWEEP["epochs"], "biased": [False]}
    grid |= {"lr_all": [SWEEP["rate"]], "reg_all": [SWEEP["penalty"]]}
    search = GridSearchCV(SVD, grid, ["rmse"], cv=SWEEP["folds"], n_jobs=threads)
    return partial(search.fit, _surprise_set(_frame(problem))), lambda _: search.cv_results[
        "mean_test_rmse"
    ].mean()


def prepare_surprise(problem: Problem, threads: int) -> Entry:
    rows = _frame(problem).astype({"user": str, "item": str})
    return lambda: _surprise_set(rows).build_full_trainset(), lambda train: train.n_ratings


def tuned_libmf(problem: Problem, threads: int) -> Entry:
    from libmf import mf

    penalties = {"lambda_p1": 0, "lambda_q1": 0, "lambda_p2": 0.07, "lambda_q2": 0.07}
    model = mf.MF(k=100, nr_iters=20, eta=0.1, nr_threads=threads, quiet=True, **penalties)

    def quality(_: None) -> float:
        users, items, _ = problem.test
        P, Q = (
            np.ctypeslib.as_array(rows, (n, 100))
            for rows, n in zip((model.model.P, model.model.Q), problem.shape, strict=True)
        )
        return problem.rmse(np.einsum("nk,nk->n", P[users], Q[items]))

    return partial(model.fit, np.ascontiguousarray(_frame(problem), np.float32)), quality


def knn_lenskit(problem: Problem, threads: int, kept: int) -> Entry:
    os.environ["LK_NUM_THREADS"] = str(threads)
    from lenskit.data import ItemList, RecQuery, from_interactions_df
    from lenskit.knn import ItemKNNScorer

    train = from_interactions_df(
        _frame(problem).rename(columns={"user": "user_id", "item": "item_id"})
    )
    users, items, _ = problem.test
    rows = pd.Series(users).groupby(users).indices
    queries = {
        u: (RecQuery(u, train.user_row(u)), ItemList(item_ids=items[at])) for u, at in rows.items()
    }

    def work() -> np.ndarray:
        scorer, predicted = ItemKNNScorer(max_nbrs=30, save_nbrs=kept), np.empty(len(users))
        scorer.train(train)
        for user, query in queries.items():
            predicted[rows[user]] = scorer(*query).scores()
        return np.nan_to_num(predicted, nan=problem.values.mean())

    return work, problem.rmse


def als_implicit(problem: Problem, threads: int, factors: int) -> Entry:
    from implicit.cpu.als import AlternatingLeastSquares

    confidence = problem.matrix(1 + ALS["alpha"] * problem.counts)

    def work() -> Any:
        settings = {
            "regularization": ALS["penalty"],
            "iterations": ALS["sweeps"],
            "random_state": 0,
        }
        model = AlternatingLeastSquares(factors, num_threads=threads, **settings)
        model.fit(confidence, show_progress=False)
        return model

    return work, lambda model: problem.als_cost(model.user_factors, model.item_factors)


def als_irspack(problem: Problem, threads: int, factors: int) -> Entry:
    from irspack import IALSRecommender

    weights = problem.matrix(ALS["alpha"] * problem.counts)
    settings = {
        "alpha0": 1,
        "nu": 0,
        "loss_type": "ORIGINAL",
        "reg": ALS["penalty"],
        "train_epochs": ALS["sweeps"],
    }
    return (
        lambda: IALSRecommender(weights, factors, n_threads=threads, **settings).learn(),
        lambda model: problem.als_cost(model.get_user_embedding(), model.get_item_embedding()),
    )


def top_implicit(problem: Problem, threads: int) -> Entry:
    from implicit.cpu.als import AlternatingLeastSquares

    model, seen = AlternatingLeastSquares(64, num_threads=threads), problem.matrix(problem.values)
    model.user_factors, model.item_factors = problem.factors()
    return partial(
        model.recommend, np.arange(problem.shape[0]), seen, 10
    ), lambda lists: 1 / lists[1].mean()


def ranking_irspack(problem: Problem, threads: int, k: int | None) -> Entry:
    from irspack import BaseRecommender, Evaluator

    X, Y = problem.factors()

    class Given(BaseRecommender):
        def _learn(self) -> None: ...

        def get_score(self, users: np.ndarray) -> np.ndarray:
            return X[users] @ Y.T

    users, items, values = problem.test
    evaluator = Evaluator(
        csr_matrix((values, (users, items)), problem.shape),
        cutoff=k or problem.shape[1],
        n_threads=threads,
    )
    return partial(
        evaluator.get_score, Given(problem.matrix(problem.values))
    ), lambda scores: 1 - scores["ndcg"]
