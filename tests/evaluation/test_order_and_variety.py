from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy.stats import spearmanr
from sklearn.metrics import roc_auc_score

from factorscope.evaluation.order import rank_correlation, roc_area
from factorscope.evaluation.variety import diversity, label_vectors


def test_rank_correlation_is_the_mean_of_the_users_spearman():
    actual, predicted = np.random.default_rng(0).integers(1, 6, (2, 6, 12)).astype(float)
    actual[0] = 3  # nothing to order: left out
    predicted[1] = 3  # no order given: counts as 0
    expected = sum(
        spearmanr(a, p).statistic for a, p in zip(actual[2:], predicted[2:], strict=True)
    )
    users = np.repeat(np.arange(6), 12)
    assert rank_correlation(users, actual.ravel(), predicted.ravel()) == pytest.approx(expected / 5)


def test_the_roc_area_matches_scikit_learn_with_ties():
    random = np.random.default_rng(1)
    liked = random.random(200) < 0.4
    predicted = np.rint(liked + random.normal(size=200))
    assert roc_area(liked, predicted) == pytest.approx(roc_auc_score(liked, predicted))


def test_diversity_is_one_less_the_mean_overlap_of_pairs():
    genres = pd.Series({"a": "War", "b": "War|Drama", "c": "Comedy|Drama|War", "d": "Comedy"})
    lists = {"u": "abc", "v": "ad", "w": "c"}
    sets = genres.str.split("|").map(set)
    expected = [
        1
        - np.mean(
            [len(x & y) / (len(x) * len(y)) ** 0.5 for x, y in combinations(sets[list(s)], 2)]
        )
        for s in ("abc", "ad")
    ]
    rows = pd.DataFrame([(u, i) for u, s in lists.items() for i in s], columns=["user", "item"])
    assert diversity(rows, label_vectors(genres)) == pytest.approx(np.mean(expected))
