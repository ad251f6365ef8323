from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import ndcg_score, roc_auc_score

from factorscope import Ratings
from factorscope.data.simulate import from_matrix, long_tailed
from factorscope.data.splits import holdout
from factorscope.evaluation.ranking import rank
from factorscope.evaluation.widening import widening_search
from factorscope.models import Model, Popularity


class Given(Model):
    """Its training ratings are its scores."""

    def _fit(self, ratings):
        self.table = ratings.matrix().toarray()

    def _predict(self, users, items, times):
        return self.table[users, items]


def ranked(scores, test, k=10):
    model = Given().fit(Ratings.from_frame(scores.rename(columns={"score": "rating"})))
    return rank(model, Ratings.from_frame(test), k, keep_repeats=True)


def test_case_ties_percentile_rank(cases):
    scores, test = (
        pd.read_csv(cases / f"ties-percentile-rank/{n}.csv") for n in ("scores", "test")
    )
    assert ranked(scores, test).percentiles.tolist() == [0.5, 0.375, 1.0]
    for order in list(permutations("abcde"))[::17]:
        names = {"item": dict(zip("abcde", order, strict=True))}
        result = ranked(scores.replace(names)[::-1], test.replace(names))
        assert result.percentile_rank() == pytest.approx(0.525)


def test_case_metric_definitions(cases):
    result = ranked(
        *(pd.read_csv(cases / f"metric-definitions/{n}.csv") for n in ("scores", "test")), k=5
    )
    measures = ["precision", "recall", "ndcg"]
    np.testing.assert_allclose(
        result.per_user()[measures], [[0.4, 1, 0.9197], [0, 0, 0]], atol=1e-4
    )
    np.testing.assert_allclose(
        [result.summary()[m] for m in measures], [0.2, 0.5, 0.4599], atol=1e-4
    )


def test_case_repeats_are_left_out_and_counted(cases):
    train, test = (
        Ratings.from_frame(pd.read_csv(cases / f"implicit-repeats-and-zeros/{name}.csv"), "sum")
        for name in ("train", "test")
    )
    model = Popularity().fit(train)
    assert rank(model, test).left_out == {"repeats": 1, "unknown_items": 0, "unknown_users": 0}
    assert len(rank(model, test).percentiles) == 2
    assert len(rank(model, test, keep_repeats=True).percentiles) == 3


def test_tied_measures_agree_with_scikit_learn():
    train, test = holdout(long_tailed(300, 80, 4000, seed=3), 0.2, seed=0)
    result = rank(Popularity().fit(train), test, k=7)
    seen, wanted = (side.to_frame().groupby("user")["item"].agg(set) for side in (train, test))
    listed = set()
    for user, row in result.per_user().dropna().iterrows():
        candidates = ~train.item_ids.isin(seen[user])
        truth, scores = train.item_ids[candidates].isin(wanted[user]), train.item_counts[candidates]
        assert row["ndcg"] == pytest.approx(ndcg_score([truth], [scores], k=7))
        assert row["auc"] == pytest.approx(roc_auc_score(truth, scores))
        listed |= set(np.flatnonzero(candidates)[np.argsort(-scores, kind="stable")[:7]])
    assert result.coverage == len(listed) / train.n_items
    assert len(result.users) + sum(result.left_out.values()) == len(test)


def test_share_in_the_top_counts_ties_in_part():
    scores = from_matrix(np.array([[9.0, 5, 5, 5, 5, *[1] * 96]]))
    result = rank(Given().fit(scores), scores.subset(scores.items < 2), keep_repeats=True)
    assert result.in_top(0.01).tolist() == [1, 0.25]


def test_search_widens_until_the_best_is_inside():
    def loss(point):
        return np.log10(point["a"] / 1e4) ** 2 + np.log10(point["b"] / 0.1) ** 2

    grid = {"a": [1, 10, 100], "b": [1, 10]}
    best = widening_search(loss, grid, widenings=6).query("chosen").iloc[0]
    assert (best["a"], best["b"], best["on_edge"]) == (1e4, 0.1, False)
    assert widening_search(loss, grid, widenings=1).query("chosen")["on_edge"].item()
