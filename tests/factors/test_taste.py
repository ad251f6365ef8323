import numpy as np
import pandas as pd
import pytest

from factorscope.data.ratings import Ratings
from factorscope.data.simulate import from_matrix
from factorscope.factors.spectrum import RatingSpectrum
from factorscope.factors.taste import MAX_BLOCKS, find_axes


def simulate(users, items, strengths, density, seed):
    random = np.random.default_rng(seed)
    P, Q = (np.linalg.qr(random.normal(size=(n, 2)))[0] * np.sqrt(n) for n in (users, items))
    spread = random.lognormal(0, 0.4, (users, 1)) * random.lognormal(0, 0.3, items)
    matrix = random.normal(size=(users, 1)) + random.normal(size=items) + P * strengths @ Q.T
    matrix += spread * random.normal(size=matrix.shape)
    return from_matrix(np.where(random.random(matrix.shape) < density, matrix, np.nan)), Q


def test_residuals_are_those_of_least_squares():
    ratings, _ = simulate(20, 15, [1, 0], 0.5, seed=0)
    design = np.hstack([np.eye(20)[ratings.users], np.eye(15)[ratings.items]])
    expected = ratings.values - design @ np.linalg.lstsq(design, ratings.values)[0]
    assert RatingSpectrum(ratings.matrix()).residuals == pytest.approx(expected, abs=1e-5)


def test_the_sparse_solver_agrees_with_a_dense_one():
    spectrum = RatingSpectrum(simulate(300, 100, [1, 0.6], 0.3, seed=0)[0].matrix())
    values, vectors = spectrum.axes(2, np.random.default_rng(0))
    _, expected, right = np.linalg.svd(spectrum.normalised.toarray())
    assert values == pytest.approx(expected[:2], rel=1e-5)
    assert np.abs(right[:2] @ vectors) == pytest.approx(np.eye(2), abs=1e-3)


def test_planted_axes_are_recovered_from_sparse_ratings():
    ratings, truth = simulate(1000, 150, [1, 0.6], 0.2, seed=0)
    (block,) = find_axes(ratings).interpreted
    assert block.coordinates.shape == (150, 2)
    assert np.all(np.abs(np.diag(np.corrcoef(block.coordinates.T, truth.T), 2)) > 0.9)


@pytest.mark.parametrize(("users", "items", "density"), [(52, 70, 1), (12, 12, 1), (200, 40, 0.15)])
def test_unequal_noise_seldom_passes_for_an_axis(users, items, density):
    sets = (simulate(users, items, [0, 0], density, seed)[0] for seed in range(100))
    assert sum(find_axes(ratings).axes["kept"].any() for ratings in sets) <= 11


@pytest.mark.parametrize(("strengths", "plane"), [([1, 1], "1 to 2"), ([1.5, 0.7], "")])
def test_near_equal_axes_are_called_a_plane(strengths, plane):
    axes = find_axes(simulate(100, 80, strengths, 1, seed=0)[0]).axes
    assert axes.query("kept")["plane"].tolist() == [plane, plane]


def test_only_the_largest_blocks_are_interpreted():
    frames = [
        simulate(10 + k, 10, [0, 0], 1, k)[0]
        .to_frame()
        .assign(user=lambda f, k=k: f"{k:02}" + f["user"], item=lambda f, k=k: f"{k}" + f["item"])
        for k in range(MAX_BLOCKS + 2)
    ]
    blocks = find_axes(Ratings.from_frame(pd.concat(frames))).blocks
    assert blocks["interpreted"].tolist() == [False] * 2 + [True] * MAX_BLOCKS


def test_a_block_without_well_rated_items_is_listed_with_the_reason():
    ring = np.where(np.eye(30) + np.roll(np.eye(30), 1, 0), np.arange(30), np.nan)
    taste = find_axes(from_matrix(ring))
    assert taste.blocks["reason"].item() == "fewer than 10 items with 10 raters each"
    assert not taste.interpreted
