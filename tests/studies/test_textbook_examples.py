"""The worked examples of the tutorial and the slides, against values computed independently."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.sparse import csr_array

from factorscope.models.least_squares import ridge
from factorscope.studies.ladder import example as ladder
from factorscope.studies.lowrank import example as lowrank
from factorscope.studies.nmf import example as nmf

MEANS = [2.5, 2.5, 2, 2.25, 1.25]


@pytest.fixture(scope="module")
def outputs():
    return {"nmf": nmf.run(), "lowrank": lowrank.run(seed=0), "ladder": ladder.run()}


@pytest.mark.parametrize(
    ("claim", "expected", "tolerance"),
    [
        ("F1", [7.511859871919941], 1e-12),
        ("F2", [4.2765298341191516], 1e-12),
        ("F3", [1.8626938982246695], 1e-12),
        ("N1", [4.95], 1e-9),
        ("N2", MEANS, 1e-9),
        ("N3", [1, 0], 1e-6),
        ("N4", [0] * 5, 1e-9),
        ("N5", MEANS, 1e-9),
        ("M1", [1 / 5, 2 / 4], 1e-9),
        ("M2", [0.379869, 0.322031], 5e-7),
        ("M3", [0.092450, -0.559085], 5e-7),
        ("M4", [-0.178542, 0.414039, -0.102450, -0.308957, 0.587040], 5e-7),
        ("M5", [2.586407], 5e-7),
        ("M6", [4], 1e-9),
    ],
)
def test_the_numbers_of_a_claim(outputs, claim, expected, tolerance):
    (found,) = (e for output in outputs.values() for e in output["evidence"] if e.id == claim)
    assert_allclose(found.obtained, expected, rtol=0, atol=tolerance)


def test_masked_nmf_fills_the_tutorials_blanks(outputs):
    cells = outputs["nmf"]["products"].query("fit == 'masked' and k == 2")
    blanks = [("U1", "D3"), ("U2", "D2"), ("U3", "D3"), ("U5", "D1")]
    fitted = cells.set_index(["user", "item"]).loc[blanks, "fitted"]
    assert_allclose(fitted, [1.632, 2.348, 5.800, 1.172], atol=5e-4)


def test_the_other_estimates_for_movie_1(outputs):
    estimates = outputs["ladder"]["estimates"].set_index("estimate")["rating"]
    assert_allclose(estimates[["plain mean", "baseline-corrected"]], [2.5, 3.420970], atol=5e-7)


def test_the_cost_gives_a_user_without_ratings_no_taste():
    """Which is why the low-rank models may treat Eve as an unknown user."""
    alice_and_eve = csr_array(np.array([[5.0, 4.0], [0, 0]]))
    alice, eve = ridge(alice_and_eve, np.array([[1.0, 0.2], [0.9, 0.1]]), np.array(0.1))
    assert alice.any()
    assert not eve.any()
