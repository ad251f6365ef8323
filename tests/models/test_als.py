import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_matrix
from sklearn.metrics.pairwise import cosine_similarity

from factorscope import FactorscopeError, Ratings
from factorscope.data.simulate import long_tailed
from factorscope.models import CosineNeighbourhood, ImplicitALS, Popularity, UnweightedALS

pytestmark = pytest.mark.filterwarnings("ignore:OpenBLAS is configured")


@pytest.fixture(scope="module")
def plays():
    ratings = long_tailed(120, 90, 2000, seed=0)
    return ratings.with_values(np.random.default_rng(0).geometric(0.1, len(ratings)))


def direct(Y, p, c, penalty):
    """x_u = (YᵀCᵘY + λI)⁻¹YᵀCᵘp(u), with no shortcut."""
    Y, ridge = Y.astype(float), penalty * np.eye(Y.shape[1])
    return np.array(
        [np.linalg.solve(Y.T * w @ Y + ridge, Y.T @ (w * t)) for t, w in zip(p, c, strict=True)]
    )


@pytest.mark.parametrize(
    ("model", "targets"),
    [
        (ImplicitALS(factors=8, alpha=2), lambda r: (r > 0, 1 + 2 * r)),
        (
            ImplicitALS(factors=20, alpha=40, confidence="log", epsilon=0.5),
            lambda r: (r > 0, 1 + 40 * np.log(1 + r / 0.5)),
        ),
        (UnweightedALS(factors=8, target="raw"), lambda r: (r, np.ones_like(r))),
        (UnweightedALS(factors=8, regularization=2), lambda r: (r > 0, np.ones_like(r))),
    ],
)
def test_users_solve_the_dense_system_and_cost_is_over_all_pairs(plays, model, targets):
    p, c = targets(plays.matrix().toarray())
    X, Y = model.fit(plays).user_factors.to_numpy(), model.item_factors.to_numpy()
    np.testing.assert_allclose(
        X, direct(Y, p, c, model.regularization), atol=1e-4 * np.abs(X).max()
    )
    cost = np.sum(c * (p - X @ Y.T) ** 2) + model.regularization * (np.sum(X**2) + np.sum(Y**2))
    assert model.cost() == pytest.approx(cost, rel=1e-5)


def test_each_exact_half_sweep_solves_its_side_and_lowers_the_cost(plays):
    r = plays.matrix().toarray()
    p, c, costs = r > 0, 1 + 2 * r, []
    model = ImplicitALS(factors=6, alpha=2, steps=None, iterations=3)
    for half, fitted in enumerate(model.half_sweeps(plays)):
        if half % 2:
            np.testing.assert_allclose(fitted.P, direct(fitted.Q, p, c, 20), atol=1e-4)
        else:
            np.testing.assert_allclose(fitted.Q, direct(fitted.P, p.T, c.T, 20), atol=1e-4)
        costs.append(fitted.cost())
    assert (np.diff(costs) < 0).all()


def test_the_quick_solver_ends_where_plain_als_would_stay(plays):
    r = plays.matrix().toarray()
    model = ImplicitALS(factors=3, alpha=2, iterations=100).fit(plays)
    np.testing.assert_allclose(model.Q, direct(model.P, r.T > 0, 1 + 2 * r.T, 20), atol=1e-3)


def test_reaches_the_loss_of_the_implicit_package(plays):
    implicit = pytest.importorskip("implicit.cpu.als")
    confidence = csr_matrix(plays.matrix(1 + 2 * plays.values), dtype=np.float32)
    peer = implicit.AlternatingLeastSquares(
        factors=16, regularization=20, iterations=15, random_state=0
    )
    peer.fit(confidence, show_progress=False)
    ours = ImplicitALS(factors=16, alpha=2, regularization=20, iterations=15).fit(plays)
    loss = implicit.calculate_loss(confidence, ours.P, ours.Q, 20)
    assert loss <= 1.002 * implicit.calculate_loss(
        confidence, peer.user_factors, peer.item_factors, 20
    )
    # Its loss is the cost over the total confidence.
    total = confidence.sum() + plays.n_users * plays.n_items - len(plays)
    assert ours.cost() / total == pytest.approx(loss, rel=1e-4)


@pytest.mark.parametrize("model", [ImplicitALS(factors=12, alpha=40), CosineNeighbourhood()])
def test_explanations_add_up_to_the_score(plays, model):
    frame = plays.to_frame()
    for user, item, score, _ in model.fit(plays).recommend(plays.user_ids[:10], 2).to_numpy():
        parts = model.explain(user, item)
        assert parts["contribution"].sum() == pytest.approx(score, rel=1e-4)
        assert set(parts["because"]) == set(frame.loc[frame["user"] == user, "item"])


def test_a_new_user_with_an_old_users_history_gets_the_same_factors(plays):
    model, frame = ImplicitALS(factors=8).fit(plays), plays.to_frame()
    history = frame[frame["user"] == "7"].assign(user="new")
    unknown = pd.DataFrame({"user": ["new"], "item": ["unheard of"], "rating": [9.0]})
    folded = model.fold_in(Ratings.from_frame(pd.concat([history, unknown])))
    np.testing.assert_allclose(folded.loc["new"], model.user_factors.loc["7"], atol=1e-5)


def test_baselines_follow_their_formulas(plays):
    r, users = plays.matrix().toarray(), np.arange(plays.n_users)
    near = CosineNeighbourhood().fit(plays)
    np.testing.assert_allclose(near.scores(users), r @ cosine_similarity(r.T))
    np.testing.assert_allclose(
        near.predict_rows(plays), near.scores(users)[plays.users, plays.items]
    )
    assert np.array_equal(Popularity().fit(plays).scores(users)[0], (r > 0).sum(axis=0))


def test_case_repeats_add_up_and_a_zero_is_no_row(cases):
    frame = pd.read_csv(cases / "implicit-repeats-and-zeros/train.csv")
    model = ImplicitALS(factors=2, alpha=40, regularization=1).fit(Ratings.from_frame(frame, "sum"))
    c = np.array([[201, 1, 1, 1]])
    np.testing.assert_allclose(model.P[:1], direct(model.Q, c > 1, c, 1), atol=1e-5)
    assert "b" in set(model.recommend(["u1"])["item"])


@pytest.mark.parametrize("model", [ImplicitALS(factors=64), Popularity(), CosineNeighbourhood()])
def test_case_few_unseen_items(cases, model):
    model.fit(Ratings.from_frame(pd.read_csv(cases / "few-unseen-items/ratings.csv")))
    lists = model.recommend(["u1", "u2", "u3"], n=3)
    assert lists.groupby("user")["item"].agg(sorted).to_dict() == {
        "u1": ["d"],
        "u3": ["b", "c", "d"],
    }
    assert np.isfinite(lists["score"]).all()
    with pytest.raises(FactorscopeError, match="Unknown user 'nobody'"):
        model.recommend(["nobody"], n=3)


def test_negative_counts_are_refused(cases):
    ratings = Ratings.from_frame(pd.read_csv(cases / "bipolar-scale/ratings.csv"))
    with pytest.raises(FactorscopeError, match=r"negative ratings.*threshold"):
        ImplicitALS().fit(ratings)


def test_long_lists_are_the_sorted_scores_without_the_seen_items():
    ratings = long_tailed(50, 600, 3000, seed=4)
    model = Popularity().fit(ratings)
    whole, short = (model.recommend(["1"], n)["item"].tolist() for n in (10**6, 50))
    assert whole[:50] == short
    assert len(whole) == ratings.n_items - ratings.user_counts[ratings.user_ids.get_loc("1")]
