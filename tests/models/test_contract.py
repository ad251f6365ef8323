"""What every model promises. A new model is found by itself, and needs no entry here unless it
has a setting without a default."""

import inspect
import warnings
from dataclasses import fields
from functools import cache

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from factorscope import models
from factorscope.data.ratings import Ratings
from factorscope.errors import FactorscopeError
from factorscope.models.base import Model
from factorscope.models.catalogue import build, modules
from factorscope.models.store import load_model, save_model

CLASSES = {name: getattr(models, name) for name in modules()}
ALL = [n for n, c in CLASSES.items() if issubclass(c, Model) and not inspect.isabstract(c)]
EXPLICIT = [name for name in ALL if not CLASSES[name].implicit]
every_model = pytest.mark.parametrize("name", ALL)
every_rating_model = pytest.mark.parametrize("name", EXPLICIT)
pytestmark = pytest.mark.filterwarnings("ignore:Maximum number of iterations")

# Ids that differ only in case or in leading zeros are different ids.
USERS = ["7", "07", "ann", "Ann", "é", *(f"u{k}" for k in range(55))]
ITEMS = ["1", "01", "x", "X", *(f"i{k}" for k in range(36))]


def table():
    random = np.random.default_rng(0)
    taste = random.normal(size=(len(USERS), 2)) @ random.normal(size=(2, len(ITEMS)))
    values = (
        3 + 0.6 * taste + random.normal(0, 0.6, len(ITEMS)) + random.normal(0, 0.4, taste.shape)
    )
    users, items = np.nonzero(random.random(taste.shape) < 0.5)
    return pd.DataFrame(
        {
            "user": np.array(USERS)[users],
            "item": np.array(ITEMS)[items],
            "rating": np.clip(np.rint(values[users, items]), 1, 5),
            "time": random.integers(0, 50 * 86_400, len(users)),
        }
    )


def features(ids):
    return pd.DataFrame(np.random.default_rng(1).normal(size=(len(ids), 3)), ids, list("abc"))


DOCUMENTS = pd.Series([f"a{k % 3}|b{k % 5}|c{k % 7}" for k in range(len(ITEMS))], ITEMS)
NEEDS = {
    "ContentRegression": {"features": features(ITEMS)},
    "UserFeatureRegression": {"features": features(USERS)},
    "ContentCosine": {"documents": DOCUMENTS},
    "ContentProfiles": {"documents": DOCUMENTS},
    "ColdStart": {"item_features": features(ITEMS), "user_features": features(USERS)},
    "Stack": {"first": models.BiasBaseline(), "second": models.UserKNN()},
}
TABLE = table()
PAIRS = np.repeat(USERS, len(ITEMS)), np.tile(ITEMS, len(USERS))


def unfitted(name, **settings):
    return build(name, **NEEDS.get(name, {}), **settings)


def fit(name, frame=TABLE, **settings):
    return unfitted(name, **settings).fit(Ratings.from_frame(frame))


@cache
def fitted(name):
    return fit(name, threads=1, clip=False)


def test_the_catalogue_finds_models_of_both_kinds():
    assert {"ItemKNN", "MaskedNMF", "SGDFactorization"} <= set(EXPLICIT) < set(ALL)


@every_model
def test_row_order_and_threads_change_no_bit(name):
    other = fit(name, TABLE.sample(frac=1, random_state=1), threads=2, clip=False)
    assert_array_equal(other.predict(*PAIRS), fitted(name).predict(*PAIRS))
    pd.testing.assert_frame_equal(other.recommend(USERS), fitted(name).recommend(USERS))


@every_model
def test_a_second_fit_forgets_the_first(name):
    model = fit(name, TABLE[::3], clip=False).fit(Ratings.from_frame(TABLE))
    assert_array_equal(model.predict(*PAIRS), fitted(name).predict(*PAIRS))


@every_model
def test_ids_are_text_and_a_pair_does_not_depend_on_the_others(name):
    model = fitted(name)
    everything = model.predict(*PAIRS)
    chosen = np.random.default_rng(2).integers(len(everything), size=50)
    assert_allclose(model.predict(PAIRS[0][chosen], PAIRS[1][chosen]), everything[chosen], 1e-6)
    assert_allclose(model.predict([7], [1]), everything[:1], 1e-6)
    assert model.predict([], []).shape == (0,)


@every_model
def test_cold_rows_get_a_finite_prediction(name):
    rows = {"user": ["new", "ann", "new", "7"], "item": ["x", "fresh", "fresh", "1"], "rating": 1}
    test = Ratings.from_frame(pd.DataFrame(rows))
    predicted = fitted(name).predict_rows(test)
    assert np.isfinite(predicted).all()
    in_order = test.to_frame()
    assert_array_equal(predicted, fitted(name).predict(in_order["user"], in_order["item"]))


@every_model
def test_recommendations_are_the_best_predictions_for_unrated_items(name):
    model = fitted(name)
    lists = model.recommend(USERS, n=5)
    assert lists.merge(TABLE, on=["user", "item"]).empty
    assert_allclose(lists["score"], model.predict(lists["user"], lists["item"]), 1e-4, 1e-5)
    pairs = pd.DataFrame({"user": PAIRS[0], "item": PAIRS[1], "score": model.predict(*PAIRS)})
    unrated = pairs.merge(TABLE, how="left").query("rating.isna()")
    best = unrated.groupby("user")["score"].nlargest(5)
    assert_allclose(lists.sort_values(["user", "rank"])["score"], best, 1e-4, 1e-5)


@every_model
def test_misuse_is_refused(name):
    with pytest.raises(FactorscopeError, match="not fitted"):
        unfitted(name).predict(["ann"], ["x"])
    with pytest.raises(FactorscopeError, match="as many"):
        fitted(name).predict(["ann", "7"], ["x"])
    with pytest.raises(FactorscopeError, match="Unknown user"):
        fitted(name).recommend(["ANN"])
    with pytest.raises(ValueError, match="misspelt"):
        unfitted(name, misspelt=1)


@every_model
def test_fitting_leaves_the_settings_and_the_ratings_alone(name):
    model, ratings = unfitted(name), Ratings.from_frame(TABLE)
    before = {field.name: getattr(model, field.name) for field in fields(model)}
    model.fit(ratings).recommend(USERS)
    assert all(getattr(model, setting) is value for setting, value in before.items())
    assert not any(hasattr(value, "_ratings") for value in before.values())
    pd.testing.assert_frame_equal(ratings.to_frame(), Ratings.from_frame(TABLE).to_frame())


@every_rating_model
def test_zero_is_a_rating(name):
    """A model that took 0 for a blank would fit the same without those rows."""
    from_zero = TABLE.assign(rating=TABLE["rating"] - 1)
    zeros = from_zero[from_zero["rating"] == 0]
    with_them, without = (
        fit(name, frame, clip=False).predict(zeros["user"], zeros["item"]).mean()
        for frame in (from_zero, from_zero.drop(zeros.index))
    )
    if name == "ZeroFilledNMF":  # taking a blank for 0 is what it is there to show
        assert with_them == pytest.approx(without, abs=1e-3)
    else:
        assert with_them < without - 0.1


@every_rating_model
@pytest.mark.parametrize("unit", [250, 0.001])
def test_defaults_follow_the_unit_of_the_scale(name, unit):
    scaled = fit(name, TABLE.assign(rating=TABLE["rating"] * unit), clip=False).predict(*PAIRS)
    assert np.abs(scaled / unit - fitted(name).predict(*PAIRS)).mean() < 0.005


@every_rating_model
def test_a_bipolar_scale_is_kept(name):
    with warnings.catch_warnings(action="ignore"):
        predicted = fit(name, TABLE.assign(rating=1.5 * TABLE["rating"] - 4.5)).predict(*PAIRS)
    assert -3 <= predicted.min() <= predicted.max() <= 3
    assert predicted.mean() < 0.5


@every_rating_model
@pytest.mark.parametrize("frame", [TABLE.assign(rating=4), TABLE[:12], TABLE.query("item == 'x'")])
def test_constant_ratings_one_user_or_one_item_still_fit(name, frame):
    predicted = fit(name, frame).predict(*PAIRS)
    assert ((predicted >= frame["rating"].min()) & (predicted <= frame["rating"].max())).all()


@every_model
def test_a_stored_model_gives_the_same_answers(name, tmp_path):
    save_model(fitted(name), tmp_path / "model.npz")
    loaded = load_model(tmp_path / "model.npz")
    assert_array_equal(loaded.predict(*PAIRS), fitted(name).predict(*PAIRS))
    pd.testing.assert_frame_equal(loaded.recommend(USERS), fitted(name).recommend(USERS))
