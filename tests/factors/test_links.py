import itertools

import numpy as np
import pytest
import statsmodels.api as sm
from statsmodels.stats.multitest import multipletests

from factorscope.factors.correlation import Controls, Correlation, unit
from factorscope.factors.links import adjust, holm, measure
from factorscope.factors.taste import Block


def test_holm_agrees_with_statsmodels():
    p = np.random.default_rng(0).random(30) ** 4
    assert holm(p) == pytest.approx(multipletests(p, method="holm")[1])


def test_the_variance_grows_as_the_sandwich_estimate_does():
    random = np.random.default_rng(0)
    a = random.normal(size=2000)
    x = a + a * random.normal(size=2000)
    fit = sm.OLS(x, sm.add_constant(a)).fit()
    expected = (fit.HC2_se[1] / fit.bse[1]) ** 2 / 1997
    assert Correlation.plain(x, unit(a[:, None])).variance() == pytest.approx(expected, rel=0.01)


def test_error_in_liking_leaves_no_false_link():
    random = np.random.default_rng(0)
    truth, x, a, error = random.normal(size=(4, 20_000))
    axes, attributes = (truth + 0.3 * x)[:, None], unit((truth + a)[:, None])
    errors = 0.4 * random.normal(size=(20_000, 50))
    (link,) = Controls(truth + 0.4 * error, errors, axes, None).correlations(axes, attributes)
    assert link.r_reported > 0.2
    assert abs(link.r) < 0.03
    assert link.scores().sum() == pytest.approx(link.r)


def test_sign_flips_approach_the_exact_test_by_theme():
    random = np.random.default_rng(1)
    themes = np.repeat(np.arange(10), 20)
    liking, other = random.normal(size=(2, 10))[:, themes]
    a = liking + 1.5 * other
    no_axes, no_turns = np.empty((200, 0)), np.empty((5, 0, 0))
    block = Block(1, None, np.full(200, 50), liking, np.zeros((200, 5)), no_axes, no_turns)
    links = measure(block, np.arange(200), a[:, None], themes, False, random)
    sums = np.bincount(themes, (a - a.mean()) * (liking - liking.mean()))
    flipped = np.array(list(itertools.product([-1, 1], repeat=10))) @ sums
    exact = np.mean(np.abs(flipped) >= abs(sums.sum()) - 1e-9)
    assert links.p.item() < exact / 10
    assert adjust([links])[0].item() == pytest.approx(exact, abs=3 * np.sqrt(exact / 2000))
