import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from factorscope.data.ratings import Ratings
from factorscope.data.simulate import from_matrix, long_tailed
from factorscope.data.splits import Split, holdout
from factorscope.errors import FactorscopeError
from factorscope.evaluation.errors import rmse
from factorscope.models import (
    BiasBaseline,
    Blend,
    ColdStart,
    ContentCosine,
    ContentProfiles,
    ContentRegression,
    ItemMean,
    SGDFactorization,
    Stack,
    TimedBiases,
    UserMean,
)
from factorscope.models.content import documents, tf_idf

TEXTS = pd.Series(
    {"a": "rock|rock|pop|all", "b": "rock|jazz|all", "c": "jazz|all", "new": "pop|all"}
)


def error(model, split):
    return rmse(model.fit(split.train).predict_rows(split.test), split.test.values)


def test_tf_idf_of_a_worked_example():
    weights, terms = tf_idf(pd.Series(["x|x|x|x|y|z", "y|z", "z", None]), top_terms=2)
    assert list(terms) == ["x", "y", "z"]
    z = np.log2(4 / 3)
    assert_allclose(weights.toarray(), [[2, 0.25, 0], [0, 1, z], [0, 0, z], [0, 0, 0]])


def test_documents_join_title_words_genres_and_tags():
    items = pd.DataFrame({"title": ["Toy Story (1995)", None], "tags": ["fun|fun", "hip hop"]})
    assert list(documents(items)) == ["toy|story|1995|fun|fun", "|hip hop"]
    with pytest.raises(FactorscopeError, match="title, genres or tags"):
        documents(pd.DataFrame({"year": [1995]}))


def test_cosine_scores_reach_unrated_items_and_are_explained_by_terms():
    plays = pd.DataFrame({"user": ["u", "u", "v"], "item": ["a", "b", "c"], "rating": [3, 1, 1]})
    model = ContentCosine(documents=TEXTS).fit(Ratings.from_frame(plays))
    # Every IDF is 1 but that of "all", which is 0. The columns are jazz, pop and rock.
    profile = 3 * np.array([0, 0.5, 1]) / 1.25**0.5 + np.array([1, 0, 1]) / 2**0.5
    jazz, pop, _ = profile / np.linalg.norm(profile)
    assert_allclose(model.predict(["u", "u", "u"], ["c", "new", "undescribed"]), [jazz, pop, 0])
    reasons = model.explain("u", "a")
    assert list(reasons["because"]) == ["rock", "pop"]
    assert reasons["contribution"].sum() == pytest.approx(model.predict("u", "a")[0])


@pytest.fixture(scope="module")
def by_kind():
    """Ratings in which people of two kinds like items of their own kind, and the kinds."""
    random = np.random.default_rng(0)
    user_kind, item_kind = random.choice([-1.0, 1.0], (2, 60))
    ratings = from_matrix(3 + np.outer(user_kind, item_kind) + random.normal(0, 0.3, (60, 60)))
    users = pd.DataFrame({"kind": user_kind}, ratings.user_ids)
    return ratings, users, pd.DataFrame({"kind": item_kind}, ratings.item_ids)


def test_content_profiles_and_stacked_features_learn_a_taste(by_kind):
    ratings, _, items = by_kind
    split, texts = holdout(ratings, 0.2, 0), items["kind"].astype(str)
    assert error(BiasBaseline(), split) > 1
    assert error(ContentProfiles(documents=texts), split) < 0.35
    second = ContentRegression(features=items, regularization=1)
    assert error(Stack(first=BiasBaseline(), second=second), split) < 0.35


@pytest.mark.parametrize("side", ["users", "items"])
def test_cold_start_helps_newcomers_and_leaves_the_rest_alone(by_kind, side):
    ratings, users, items = by_kind
    split = Split.of(ratings, getattr(ratings, side) % 5 == 0)
    plain = SGDFactorization(factors=2)
    hybrid = ColdStart(baseline=plain, user_features=users, item_features=items, regularization=1)
    assert error(hybrid, split) < 0.4 < 1 < error(plain, split)
    assert_array_equal(hybrid.predict_rows(split.train), plain.predict_rows(split.train))


def test_a_blend_beats_its_parts_and_is_not_fooled_by_one_that_overfits():
    split = holdout(long_tailed(200, 100, 8000, 0), 0.2, 0)
    memoriser = SGDFactorization(factors=60, regularization=0, starting_sd=0.4, biases=False)
    blend = Blend(models=[UserMean(), ItemMean(), memoriser])
    assert error(blend, split) < min(error(part, split) for part in blend.models) - 0.02
    assert error(memoriser, Split(split.train, split.train)) < 0.2
    assert blend.weights[2] < 0.25


@pytest.mark.parametrize("effect", ["item", "drift", "day"])
def test_each_effect_of_time_is_found(effect):
    random = np.random.default_rng(1)
    users, items = np.indices((80, 200)).reshape(2, -1)
    days = random.choice(np.arange(5, 100, 10), len(users))
    planted = {
        "item": random.normal(size=(200, 100))[items, days],
        "drift": 0.25 * random.normal(size=80)[users] * np.sign(days - 50) * abs(days - 50) ** 0.4,
        "day": random.normal(size=(80, 100))[users, days],
    }[effect]
    frame = pd.DataFrame({"user": users, "item": items, "time": days * 86_400})
    ratings = Ratings.from_frame(frame.assign(rating=planted + random.normal(0, 0.2, len(users))))
    own = {"item": "bin", "drift": "drift", "day": "day"}[effect]
    penalties = {f"{t}_regularization": 0.1 if t == own else 1e9 for t in ("bin", "drift", "day")}
    split = holdout(ratings, 0.1, 0)
    assert error(TimedBiases(baseline=BiasBaseline(), **penalties), split) < 0.3
    assert error(BiasBaseline(), split) > 0.7


def test_timed_biases_need_times():
    with pytest.raises(FactorscopeError, match="time of every rating"):
        TimedBiases().fit(long_tailed(20, 20, 100, 0))
