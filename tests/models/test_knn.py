import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose

from factorscope.data.simulate import from_matrix, long_tailed
from factorscope.models import (
    BiasBaseline,
    Clusters,
    Hyperplanes,
    InterpolationWeights,
    ItemKNN,
    MinHash,
    Reduction,
    UserKNN,
)
from factorscope.models.similarity import Similarity

MEASURES = ["jaccard", "cosine", "centred cosine", "pearson", "msd"]


def table(seed=0, shape=(25, 18)):
    """Users x items with blanks, and with ratings of zero."""
    random = np.random.default_rng(seed)
    values = np.where(random.random(shape) < 0.1, 0, random.uniform(0, 4, shape))
    values[0, 0], values[1, 1] = 0, 4
    return np.where((random.random(shape) < 0.6) | np.eye(*shape, dtype=bool), values, np.nan)


def plain_similarity(x, y, measure):
    both = ~np.isnan(x + y)
    if measure == "jaccard":
        return both.sum() / (~np.isnan(x) | ~np.isnan(y)).sum()
    if measure == "msd":
        return 1 / (1 + np.mean((x - y)[both] ** 2)) if both.any() else 0
    if measure == "pearson":
        x, y = x[both], y[both]
    if measure != "cosine" and len(x):
        x, y = x - np.nanmean(x), y - np.nanmean(y)
    x, y = np.nan_to_num(x), np.nan_to_num(y)
    return x @ y / (np.linalg.norm(x) * np.linalg.norm(y) or np.inf)


@pytest.mark.parametrize("measure", MEASURES)
def test_similarities_match_their_definitions(measure):
    R = table()
    R[3] = np.where(np.isnan(R[3]), np.nan, 0.1)  # a zero vector, once it is centred
    expected = np.array([[plain_similarity(x, y, measure) for y in R] for x in R])
    if measure in ("centred cosine", "pearson"):
        expected[3] = expected[:, 3] = 0
    similarity, rows = Similarity(from_matrix(R).matrix(), measure), np.arange(25, dtype=np.int32)
    assert_allclose(similarity.of(rows), expected, atol=1e-9)
    candidates = MinHash(bands=3).index(similarity.vectors, 0)(rows)
    assert_allclose(
        similarity.of(rows, candidates), expected * (candidates.toarray() > 0), atol=1e-9
    )


@pytest.mark.parametrize("among", [ItemKNN, UserKNN])
@pytest.mark.parametrize(
    ("weighted", "damping", "kept"), [(True, 0, None), (False, 0, None), (True, 0.5, 6)]
)
def test_predictions_match_a_plain_loop(among, weighted, damping, kept):
    R = table(1)
    ratings = from_matrix(R)
    settings = {"similarity": "centred cosine", "compare_residuals": False, "k": 3, "kept": kept}
    model = among(weighted=weighted, damping=damping, clip=False, **settings).fit(ratings)
    users = np.arange(len(R))
    B = BiasBaseline().fit(ratings).scores(users)
    R, B = (R.T, B.T) if among is ItemKNN else (R, B)
    expected = B.copy()
    for a, x in enumerate(R):
        s = np.array([plain_similarity(x, y, "centred cosine") for y in R])
        ranked = [b for b in np.argsort(-s) if b != a and s[b] > 0][:kept]
        for c in range(len(x)):
            if near := [b for b in ranked if not np.isnan(R[b, c])][:3]:
                w = s[near] if weighted else np.ones(len(near))
                expected[a, c] += w @ (R - B)[near, c] / (damping + w.sum())
    assert_allclose(model.scores(users), expected.T if among is ItemKNN else expected, atol=1e-6)


@pytest.mark.parametrize("model", [ItemKNN(k=4, clip=False), InterpolationWeights(clip=False)])
def test_an_explanation_adds_up_to_the_step_from_the_baseline(model):
    ratings = from_matrix(table(2))
    reasons = model.fit(ratings).explain("u05", "i07")
    step = model.predict("u05", "i07") - BiasBaseline().fit(ratings).predict("u05", "i07")
    assert reasons["contribution"].sum() == pytest.approx(step[0])
    assert reasons["contribution"].is_monotonic_decreasing
    assert len(reasons) > 1
    assert set(reasons["because"]) <= set(ratings.to_frame().query("user == 'u05'")["item"])


def test_related_items_are_the_most_similar():
    R = table(3)
    model = ItemKNN(similarity="cosine", compare_residuals=False).fit(from_matrix(R))
    cosines = [plain_similarity(R[:, 0], y, "cosine") for y in R.T[1:]]
    assert_allclose(model.related("i01", 3)["score"], sorted(cosines)[:-4:-1], 1e-6)


def test_memory_does_not_grow_with_items_squared():
    ratings = long_tailed(500, 6000, 30_000, 0)
    ItemKNN().fit(from_matrix(table()))  # loading the kernels takes memory too
    tracemalloc.start()
    ItemKNN(kept=10, threads=1).fit(ratings)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < ratings.n_items**2 / 2


def test_the_interpolation_gradient_matches_finite_differences():
    model = InterpolationWeights(kept=12, regularization=2.0).fit(from_matrix(table(4)))
    random, used = np.random.default_rng(0), model.similarities > 0
    weights, direction = random.normal(size=(2, *used.shape)) * used
    up, down = (model.objective(weights + step * direction)[0] for step in (1e-5, -1e-5))
    assert (up - down) / 2e-5 == pytest.approx(np.vdot(model.objective(weights)[1], direction))


def test_interpolation_weights_reach_the_ridge_solution():
    R = table(5)
    model = InterpolationWeights(kept=5, regularization=5.0, steps=300).fit(from_matrix(R))
    Z, used = model.residuals.toarray(), model.similarities[0] > 0
    A, z = Z[~np.isnan(R[:, 0])][:, model.neighbours[0, used]], Z[~np.isnan(R[:, 0]), 0]
    penalty = 5 * np.mean(model.residuals.data**2) * np.eye(used.sum())
    assert_allclose(model.weights[0, used], np.linalg.solve(A.T @ A + penalty, A.T @ z), atol=1e-5)


@pytest.mark.parametrize(
    ("search", "agreement"),
    [
        (MinHash(bands=4, hashes=2), 2 / 4),
        (Hyperplanes(bands=4, hashes=2), 1 - np.arccos(2 / 3) / np.pi),
    ],
)
def test_hashing_finds_a_pair_as_often_as_the_formula_says(search, agreement):
    vectors = from_matrix(np.array([[1, 1, 1, np.nan], [np.nan, 1, 1, 1]])).matrix()
    found = [search.index(vectors, seed)(np.array([0]))[0, 1] > 0 for seed in range(400)]
    assert np.mean(found) == pytest.approx(1 - (1 - agreement**2) ** 4, abs=0.06)


@pytest.mark.parametrize("search", [Clusters(clusters=3, probes=3), Reduction(candidates=7)])
def test_a_search_that_leaves_nothing_out_is_exact(search):
    ratings = from_matrix(table(6))
    cheap, exact = (ItemKNN(kept=6, search=way).fit(ratings) for way in (search, None))
    assert (cheap.neighbours == exact.neighbours).all()
