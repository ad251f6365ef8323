import numpy as np
import pandas as pd
import pytest

from factorscope import Ratings
from factorscope.data.simulate import affective_pictures, long_tailed
from factorscope.data.splits import holdout, k_fold
from factorscope.errors import DivergenceError
from factorscope.evaluation.errors import rmse
from factorscope.factors.axes import principal_axes
from factorscope.models import SGDFactorization
from factorscope.models.sgd import _Tiles
from factorscope.randomness import generator


def plain_sgd(ratings, factors, epochs, biases, rate, penalty, decay_to):
    """The textbook updates, from the model's starting values and in its order."""
    random = generator(0, "start", 0)
    P, Q = (
        0.1 * random.standard_normal((n, factors), np.float32).astype(float)
        for n in (ratings.n_users, ratings.n_items)
    )
    bu, bi, mu = np.zeros(len(P)), np.zeros(len(Q)), ratings.mean * biases
    order = _Tiles.of(ratings, 0.0, 0)
    for step in np.linspace(rate, rate * decay_to, epochs):
        for u, i, r in zip(order.users, order.items, order.values, strict=True):
            e = r - (mu + bu[u] + bi[i] + P[u] @ Q[i])
            P[u], Q[i] = (
                P[u] + step * (e * Q[i] - penalty * P[u]),
                Q[i] + step * (e * P[u] - penalty * Q[i]),
            )
            if biases:
                bu[u] += step * (e - penalty * bu[u])
                bi[i] += step * (e - penalty * bi[i])
    return P, Q, mu + bu[:, None] + bi + P @ Q.T


@pytest.mark.parametrize(
    ("factors", "biases", "decay_to"),
    [(2, False, 1), (14, True, 1), (15, True, 0.1), (100, False, 1), (200, True, 1)],
)
def test_agrees_with_plain_numpy(factors, biases, decay_to):
    ratings = long_tailed(30, 40, 400, seed=1)
    P, Q, expected = plain_sgd(ratings, factors, 8, biases, 0.02, 0.05, decay_to)
    settings = {"learning_rate": 0.02, "regularization": 0.05, "starting_sd": 0.1}
    model = SGDFactorization(
        factors=factors, epochs=8, biases=biases, decay_to=decay_to, **settings
    )
    model.fit(ratings)
    np.testing.assert_allclose(model.user_factors, P, atol=1e-4)
    np.testing.assert_allclose(model.item_factors, Q, atol=1e-4)
    np.testing.assert_allclose(model.scores(np.arange(len(P))), expected, atol=1e-4)


@pytest.fixture(scope="module")
def large():
    return long_tailed(3000, 2000, 250_000, seed=0)


def test_tiles_hold_each_rating_once_and_a_diagonal_shares_nothing(large):
    tiles = _Tiles.of(large, 0.0, 0)
    visited = np.column_stack([tiles.users, tiles.items, tiles.values])
    assert np.array_equal(np.unique(visited, axis=0), np.c_[large.users, large.items, large.values])
    assert len(tiles.diagonals) > 1
    for diagonal in tiles.diagonals:
        for codes in (tiles.users, tiles.items):
            parts = [set(codes[tile]) for tile in diagonal]
            assert sum(map(len, parts)) == len(set().union(*parts))


def test_threads_change_no_bit(large):
    one, three = (SGDFactorization(factors=8, epochs=3, threads=n).fit(large) for n in (1, 3))
    assert np.array_equal(one.P, three.P)
    assert np.array_equal(one.item_bias, three.item_bias)


def test_surprises_published_error_at_its_settings(ml100k):
    model = SGDFactorization(factors=100, epochs=20, learning_rate=0.005, regularization=0.02)
    errors = [rmse(model.fit(a).predict_rows(b), b.values) for a, b in k_fold(ml100k.ratings, 5, 0)]
    assert np.mean(errors) == pytest.approx(0.934, abs=0.005)


def test_stages_equal_separate_fits():
    ratings = long_tailed(30, 40, 400, seed=1)
    for epochs, staged in SGDFactorization(factors=3).stages(ratings, [2, 5]):
        assert np.array_equal(staged.Q, SGDFactorization(factors=3, epochs=epochs).fit(ratings).Q)


def test_both_trainings_reach_the_singular_vectors_of_a_full_matrix():
    ratings, _ = affective_pictures(52, 70, seed=0)
    expected = np.linalg.svd(ratings.matrix().toarray())[2][:2]
    settings = {
        "factors": 2,
        "epochs": 1500,
        "biases": False,
        "learning_rate": 0.002,
        "regularization": 0.02,
    }
    together = SGDFactorization(**settings).fit(ratings)
    funk = SGDFactorization(training="funk", **settings).fit(ratings)
    for axes in (principal_axes(together.P, together.Q)[0], funk.Q):
        assert (np.abs(np.diag(np.corrcoef(axes.T, expected)[:2, 2:])) > 0.99).all()


@pytest.mark.parametrize("biases", [True, False])
@pytest.mark.parametrize("scale", [1e-3, 250])
def test_defaults_give_the_same_fit_on_any_scale(biases, scale):
    train, test = holdout(long_tailed(60, 50, 1500, seed=2), 0.2, 0)
    model = SGDFactorization(factors=5, biases=biases)
    expected = model.fit(train).predict_rows(test)
    scaled = model.fit(train.with_values(train.values * scale)).predict_rows(test)
    np.testing.assert_allclose(scaled / scale, expected, atol=1e-3)


def test_divergence_names_the_epoch_and_the_rate_and_leaves_no_model(cases):
    ratings = Ratings.from_frame(pd.read_csv(cases / "slider-scale-divergence/ratings_x250.csv"))
    model = SGDFactorization(learning_rate=0.05)
    with pytest.raises(DivergenceError, match=r"epoch 1 with learning rate 0\.05"):
        model.fit(ratings)
    with pytest.raises(ValueError, match="not fitted"):
        model.predict(["u01"], ["i01"])
