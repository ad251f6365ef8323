"""`Ratings` and its splits, against pandas and small worked examples."""

import numpy as np
import pandas as pd
import pytest

from factorscope.data.ratings import Ratings, _order, codes
from factorscope.data.splits import by_time, holdout, k_fold
from factorscope.errors import FactorscopeError


@pytest.fixture
def frame():
    """Rows in no order, with repeated pairs."""
    random = np.random.default_rng(0)
    columns = {"user": 30, "item": 20, "rating": 5}
    frame = pd.DataFrame({name: random.integers(n, size=400) for name, n in columns.items()})
    return frame.astype({"user": "str", "item": "str"}).assign(time=random.permutation(400))


def of(*rows, **options):
    columns = ["user", "item", "rating", "time"][: len(rows[0])]
    return Ratings.from_frame(pd.DataFrame(rows, columns=columns), **options)


def pairs(ratings):
    return set(ratings.to_frame()[["user", "item"]].itertuples(index=False))


@pytest.mark.parametrize(("policy", "method"), [("mean",) * 2, ("sum",) * 2, ("latest", "last")])
def test_duplicates_merge_as_in_pandas(frame, policy, method):
    expected = frame.sort_values("time").groupby(["user", "item"])["rating"].agg(method)
    merged = Ratings.from_frame(frame, policy).to_frame().set_index(["user", "item"])["rating"]
    pd.testing.assert_series_equal(merged, expected.astype(float))


def test_row_order_and_categories_do_not_matter(frame):
    unused_and_unsorted = pd.CategoricalDtype([str(k) for k in range(200, -1, -1)])
    other = frame.iloc[::-1].astype({"user": unused_and_unsorted, "item": "category"})
    first, second = (Ratings.from_frame(each, "mean") for each in (frame, other))
    pd.testing.assert_frame_equal(first.to_frame(), second.to_frame())
    assert second.n_users == 30


@pytest.mark.parametrize("largest", [50, 2**62])
def test_the_fast_order_is_a_stable_argsort(largest):
    keys = np.random.default_rng(0).integers(largest, size=500)
    np.testing.assert_array_equal(_order(keys), np.argsort(keys, kind="stable"))


@pytest.mark.parametrize(
    ("rows", "policy", "message"),
    [
        ([("u", "a", 1), ("u", "a", 2)], "error", "both 1 and 2"),
        ([("u", "a", 1, 7), ("u", "a", 2, 7)], "latest", "different times"),
        ([("u", "a", np.inf)], "error", "not a finite number"),
        ([("u", "a", "four")], "error", "'four'"),
        ([(None, "a", 1)], "error", "no user"),
        ([("u", "a", np.nan)], "error", "no ratings"),
    ],
)
def test_bad_frames(rows, policy, message):
    with pytest.raises(FactorscopeError, match=message):
        of(*rows, duplicates=policy)


def test_summaries_of_a_small_table():
    ratings = of((7, "b", 4), (7, "a", 2), (10, "a", 5), (8, "c", 1))
    assert ratings.user_ids.to_list() == ["10", "7", "8"]
    assert ratings.matrix().toarray().tolist() == [[5, 0, 0], [2, 4, 0], [0, 0, 1]]
    assert (ratings.user_means.tolist(), ratings.item_means.tolist()) == ([5, 3, 1], [3.5, 4, 1])
    assert ratings.block_labels().tolist() == [0, 0, 0, 1]
    assert codes([7, "9"], ratings.user_ids).tolist() == [1, -1]
    assert ratings.subset(ratings.values > 3).item_ids.to_list() == ["a", "b"]


def test_each_row_is_tested_in_one_fold(frame):
    ratings = Ratings.from_frame(frame, "mean")
    splits = list(k_fold(ratings, 5, seed=0))
    assert sorted(pair for _, test in splits for pair in pairs(test)) == sorted(pairs(ratings))
    assert all(pairs(train) == pairs(ratings) - pairs(test) for train, test in splits)


def test_a_holdout_follows_its_share_and_seed(frame):
    ratings = Ratings.from_frame(frame, "mean")
    first, again, other = (pairs(holdout(ratings, 0.2, seed).test) for seed in (0, 0, 1))
    assert len(first) == round(0.2 * len(ratings))
    assert first == again != other


def test_a_split_by_time_tests_on_the_future(frame):
    train, test = by_time(Ratings.from_frame(frame, "latest"), 0.25)
    assert train.times.max() < test.times.min()
    with pytest.raises(FactorscopeError, match="time of every rating"):
        by_time(of(("u", "a", 1)), 0.25)
