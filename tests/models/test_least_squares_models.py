"""NMF, the low-rank models, the regressions on features, and the SVD."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge

from factorscope.data.ratings import Ratings
from factorscope.data.simulate import from_matrix, long_tailed
from factorscope.data.splits import holdout
from factorscope.errors import DivergenceError, FactorscopeError
from factorscope.evaluation.errors import rmse
from factorscope.models import (
    AlternatingLowRank,
    ContentRegression,
    FilledSVD,
    ItemMean,
    MaskedNMF,
    SGDFactorization,
    SimultaneousLowRank,
    UserFeatureRegression,
    ZeroFilledNMF,
)
from factorscope.models.catalogue import build

RATINGS = long_tailed(40, 30, 600, 0)


def read(path):
    return Ratings.from_frame(pd.read_csv(path))


def test_missing_is_not_zero(cases):
    ratings, pairs = (
        read(cases / "nmf-missing-is-not-zero/ratings.csv"),
        (["u04", "u03"], ["i02", "i05"]),
    )
    masked = MaskedNMF(factors=1, regularization=0, clip=False).fit(ratings)
    assert_allclose(masked.predict(*pairs), [5, 4], atol=0.05)
    assert ZeroFilledNMF(factors=1).fit(ratings).predict(*pairs)[0] == pytest.approx(3.12, abs=0.01)


def test_a_bipolar_scale_is_shifted_with_a_warning(cases):
    ratings = read(cases / "bipolar-scale/ratings.csv")
    assert_allclose(ItemMean().fit(ratings).predict(["u1"] * 4, list("abcd")), [-2.5, 2.5, -2, 0])
    with pytest.warns(UserWarning, match=r"shifted by \+3"):
        model = MaskedNMF(factors=2, regularization=0.01).fit(ratings)
    assert_allclose(model.predict_rows(ratings), ratings.values, atol=0.3)


@pytest.mark.parametrize("name", ["SGDFactorization", "ItemKNN", "AlternatingLowRank", "Blend"])
def test_a_slider_scale_gives_the_same_fit(cases, name):
    def error(file):
        train, test = holdout(read(cases / "slider-scale-divergence" / file), 0.2, 0)
        return rmse(build(name).fit(train).predict_rows(test), test.values)

    assert error("ratings_x250.csv") == pytest.approx(250 * error("ratings.csv"), rel=0.01)


def test_a_slider_scale_gives_the_same_axes_or_a_clear_stop(cases):
    small, large = (read(cases / f"slider-scale-divergence/ratings{x}.csv") for x in ("", "_x250"))
    first, second = (SGDFactorization(factors=2).fit(r).item_factors for r in (small, large))
    assert (first.corrwith(second).abs() > 0.99).all()
    with pytest.raises(DivergenceError, match=r"epoch 1 .* rate 0\.05"):
        SGDFactorization(learning_rate=0.05).fit(large)


@pytest.mark.parametrize(("factors", "per_rating"), [(3, True), (20, False)])
def test_masked_nmf_ends_where_no_feasible_step_lowers_the_cost(factors, per_rating):
    penalty = 0.1 if per_rating else 2.0
    settings = {"factors": factors, "regularization": penalty, "per_rating": per_rating}
    model = MaskedNMF(iterations=1500, threads=1, **settings).fit(RATINGS)
    rated = RATINGS.matrix().toarray()
    E = (model.P @ model.Q.T - rated) * (rated > 0)
    sides = (
        (model.P, E @ model.Q, RATINGS.user_counts),
        (model.Q, E.T @ model.P, RATINGS.item_counts),
    )
    for W, slope, counts in sides:
        gradient = slope + penalty * counts[:, None] ** per_rating * W
        assert W.min() >= 0
        assert np.abs(np.minimum(W, gradient)).max() < 0.01


@pytest.mark.parametrize("l1_ratio", [0, 0.5])
def test_the_zero_filled_penalty_is_the_tutorials(l1_ratio):
    model = ZeroFilledNMF(alpha=3, l1_ratio=l1_ratio, iterations=2000).fit(RATINGS)
    E = model.P @ model.Q.T - RATINGS.matrix().toarray()
    assert model.frobenius_error == pytest.approx(np.linalg.norm(E))
    for W, slope in ((model.P, E @ model.Q), (model.Q, E.T @ model.P)):
        gradient = slope + 3 * l1_ratio + 3 * (1 - l1_ratio) * W
        assert np.abs(np.minimum(W, gradient)).max() < 0.1


@pytest.mark.parametrize("per_rating", [False, True])
def test_the_low_rank_gradients_match_finite_differences(per_rating):
    model = SimultaneousLowRank(factors=3, iterations=1, per_rating=per_rating).fit(RATINGS)
    random = np.random.default_rng(0)
    (Theta, a), (X, b) = (random.normal(size=(2, *W.shape)) for W in (model.P, model.Q))
    up, down = (model.cost(Theta + h * a, X + h * b)[0] for h in (1e-5, -1e-5))
    _, by_theta, by_x = model.cost(Theta, X)
    assert (up - down) / 2e-5 == pytest.approx(np.vdot(by_theta, a) + np.vdot(by_x, b))


@pytest.mark.parametrize(
    ("kind", "settings"),
    [
        (AlternatingLowRank, {"iterations": 200}),
        (SimultaneousLowRank, {"iterations": 500}),
        (SimultaneousLowRank, {"iterations": 2000, "method": "gradient descent"}),
    ],
)
def test_on_a_full_matrix_the_minimum_is_the_svd_with_shrunken_singular_values(kind, settings):
    R = np.random.default_rng(1).normal(size=(12, 8))
    U, sigma, Vt = np.linalg.svd(R, full_matrices=False)
    model = kind(factors=2, regularization=0.5, normalize=False, **settings).fit(from_matrix(R))
    assert_allclose(model.scores(np.arange(12)), U[:, :2] * (sigma[:2] - 0.5) @ Vt[:2], atol=1e-3)
    plain = FilledSVD(factors=2, biases=False).fit(from_matrix(R))
    assert_allclose(plain.scores(np.arange(12)), U[:, :2] * sigma[:2] @ Vt[:2], atol=1e-8)
    assert_allclose(plain.Q.T @ plain.Q, np.eye(2), atol=1e-8)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize(
    ("kind", "own", "other"),
    [(ContentRegression, "user", "item"), (UserFeatureRegression, "item", "user")],
)
def test_each_regression_matches_scikit_learn(kind, own, other, intercept):
    frame = RATINGS.to_frame()
    ids = [*frame[other].unique(), "unrated"]
    features = pd.DataFrame(np.random.default_rng(2).normal(size=(len(ids), 18)), ids)
    features[0] += 1990 * intercept  # like a year
    model = kind(features=features, regularization=2, intercept=intercept, clip=False).fit(RATINGS)
    for name, rows in list(frame.groupby(own))[:5]:
        peer = Ridge(2, fit_intercept=intercept).fit(features.loc[rows[other]], rows["rating"])
        pairs = {own + "s": [name] * len(ids), other + "s": ids}
        assert_allclose(model.predict(**pairs), peer.predict(features), atol=1e-3)


@pytest.mark.parametrize(
    ("features", "message"),
    [
        (pd.DataFrame({"genre": ["a", "b"]}, ["0", "1"]), "must be numbers"),
        (pd.DataFrame({"x": [1, np.inf]}, ["0", "1"]), "finite"),
        (pd.DataFrame({"x": [1, 2]}, ["0", "0"]), "described twice"),
        (pd.DataFrame({"x": [1, 2]}, ["no", "match"]), "No described item"),
    ],
)
def test_bad_features_are_refused(features, message):
    with pytest.raises(FactorscopeError, match=message):
        ContentRegression(features=features).fit(RATINGS)
