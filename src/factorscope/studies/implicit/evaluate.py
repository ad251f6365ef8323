"""Every model on one split's test pairs. Each measure is kept for each user as a total and a
weight, so that users can be resampled afterwards."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from factorscope.arrays import Floats, Ints
from factorscope.data.ratings import Ratings, codes
from factorscope.evaluation.ranking import Ranking, rank
from factorscope.models.base import Model
from factorscope.models.cosine import CosineNeighbourhood
from factorscope.models.popularity import Popularity
from factorscope.parallel import thread_map
from factorscope.randomness import generator
from factorscope.studies.implicit import names
from factorscope.studies.implicit.protocol import Protocol
from factorscope.studies.implicit.splitting import outer_split
from factorscope.studies.implicit.variants import factor_model

BINS = 15
TOP_PERCENTS = 0.1, 0.25, 0.5, 0.75, 1, 1.25, 1.5, 1.75, 2


class _RandomOrder(Model):
    implicit = True

    def _fit(self, ratings: Ratings) -> None:
        pass

    def _predict(self, users: Ints, items: Ints, times: Floats | None) -> Floats:
        return generator(self.seed, "random order", users[0]).random(len(users), np.float32)


def run(
    table: pd.DataFrame,
    tuning: pd.DataFrame,
    dataset: str,
    split: int,
    protocol: Protocol,
    test_share: float,
    factors: list[int],
    main_factors: int,
    iterations: int,
    weaker_penalties: list[float],
    seed: int,
    threads: int,
) -> dict[str, pd.DataFrame]:
    train, test = outer_split(table, protocol, split, test_share, seed)
    chosen = tuning[tuning["chosen"]].set_index("model")

    def tuned(name: str, size: int, share: float = 1.0) -> Model:
        alpha, penalty = chosen.loc[name, ["alpha", "regularization"]]
        settings = {"factors": size, "iterations": iterations, "seed": seed}
        return factor_model(
            name, protocol.confidence, alpha=alpha, regularization=share * penalty, **settings
        )

    models: dict[tuple[str, int], Model] = {
        (names.RANDOM, 0): _RandomOrder(seed=seed + split, threads=1),
        (names.POPULARITY, 0): Popularity(threads=1),
        (names.NEIGHBOURHOOD, 0): CosineNeighbourhood(threads=1),
        **{(names.FULL, size): tuned(names.FULL, size) for size in factors},
        **{
            (n, main_factors): tuned(n, main_factors)
            for n in (names.RAW, names.BINARY, names.PAPERS)
        },
        **{
            (names.weakened(s), f): tuned(names.FULL, f, s)
            for s in weaker_penalties
            for f in factors
        },
    }
    ranked = thread_map(lambda model: rank(model.fit(train), test), models.values(), threads)
    rankings = dict(zip(models, ranked, strict=True))
    main = rankings[names.FULL, main_factors]
    if main.left_out["repeats"]:
        rankings[names.REPEATS, main_factors] = rank(
            models[names.FULL, main_factors], test, keep_repeats=True
        )

    drawn = {
        (names.POPULARITY, 0),
        (names.NEIGHBOURHOOD, 0),
        (names.FULL, main_factors),
        (names.REPEATS, main_factors),
    }
    by_user = pd.concat(
        frame.assign(model=key[0], factors=key[1])
        for key, ranking in rankings.items()
        for frame in _measures(ranking, train, curves=key in drawn, bins=ranking is main)
    )
    counts = {"users": train.n_users, "items": train.n_items, "training_pairs": len(train)}
    counts |= {"test_pairs": len(test), "scored": len(main.users), **main.left_out}
    coverage = [(*key, ranking.coverage) for key, ranking in rankings.items()]
    where = {"dataset": dataset, "split": split}
    return {
        "by_user": by_user.assign(split=split),
        "coverage": pd.DataFrame(coverage, columns=["model", "factors", "coverage"]),
        "counts": pd.DataFrame([where | counts]),
    }


def _measures(ranking: Ranking, train: Ratings, curves: bool, bins: bool) -> Iterator[pd.DataFrame]:
    def summed(measure: str, x: float, values: Floats, weights: Floats) -> pd.DataFrame:
        total, weight = (np.bincount(ranking.users, w) for w in (values * weights, weights))
        users = np.flatnonzero(weight)
        return pd.DataFrame(
            {
                "user": users,
                "total": total[users],
                "weight": weight[users],
                "measure": measure,
                "x": x,
            }
        )

    percentiles, ids = ranking.percentiles, ranking.user_ids
    frames = [summed("percentile_rank", 0, percentiles, ranking.weights)]
    for percent in TOP_PERCENTS if curves else [1]:
        frames.append(
            summed("in_top", percent, ranking.in_top(percent / 100), np.ones(len(percentiles)))
        )
    activity = train.user_counts[codes(ids, train.user_ids)[ranking.users]]
    sizes = {"by_popularity": train.item_counts[ranking.items], "by_activity": activity}
    for measure, size in sizes.items() if bins else []:
        bin_ = _equal_bins(size)
        frames += [
            summed(measure, k + 1, percentiles, ranking.weights * (bin_ == k)) for k in range(BINS)
        ]
    for frame in frames:
        yield frame.assign(user=ids.take(frame["user"]))
    per_user = ranking.per_user().reset_index().melt("user", var_name="measure", value_name="total")
    yield per_user.dropna().assign(weight=1.0, x=0)


def _equal_bins(sizes: Ints) -> Ints:
    """Bins with equal shares of the pairs, smallest first; ties are dealt out at random."""
    order = np.lexsort([generator(0, "bins").random(len(sizes)), sizes])
    return np.argsort(order) * BINS // len(sizes)
