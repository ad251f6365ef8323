from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest

from factorscope.config import load_settings
from factorscope.studies.calibration import draw, rates, scenarios, trials

SCENARIOS = load_settings({}, Path()).calibration.scenarios


def test_attributes_have_the_stated_correlations():
    scenario = SCENARIOS["item-mean"].model_copy(update={"items": 4000, "users": 200})
    study = scenarios.draw(scenario, 0.4, np.random.default_rng(0))
    matrix = study.ratings.matrix().toarray()
    residuals = matrix - matrix.mean(axis=0)
    axis = np.linalg.svd(residuals - residuals.mean(axis=1)[:, None], full_matrices=False)[2][0]
    r = np.abs(np.corrcoef([study.unrelated["a1"], study.planted["a1"], axis, matrix.mean(axis=0)]))
    assert r[:2, 2:] == pytest.approx(np.array([[0, 0.7], [0.4, 0.7]]), abs=0.05)


@pytest.mark.parametrize(
    ("name", "draws"),
    [
        ("few-themes", 60),
        ("stretch", 40),
        ("themes-and-mean", 40),
        ("sparse", 15),
        ("popularity", 15),
    ],
)
def test_the_traps_catch_the_obvious_procedure_and_not_ours(name, draws):
    counts = trials.run(name, SCENARIOS[name], draws, 0.4, seed=7)["counts"]
    count = counts.set_index(["measure", "procedure"])["count"]
    assert count["false findings", "obvious"] > 0.3 * draws
    assert binomtest(count["false findings", "factorscope"], draws, 0.05, "greater").pvalue > 0.01
    assert count["power", "factorscope"] > 0


def test_rates_have_binomial_intervals_and_say_that_they_are_simulated():
    counts = pd.concat(
        trials.run(name, SCENARIOS[name], 5, 0.4, seed=7)["counts"]
        for name in ("no-taste", "blocks")
    )
    tables = rates.run(counts.reset_index(drop=True))
    for row in tables["rates"].itertuples():
        expected = binomtest(row.count, 5).proportion_ci(method="wilson")
        assert (row.low, row.high) == pytest.approx(tuple(expected), abs=1e-9)
        assert row.dataset == "simulated"
    assert tables["summary"].shape == (2, 7)
    assert len(draw.run(tables["rates"], 0.4)["error_rates"].axes) == 2
