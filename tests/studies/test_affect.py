import numpy as np
import pandas as pd
import pytest
from matplotlib.cbook import boxplot_stats
from scipy.stats import mannwhitneyu, ortho_group, spearmanr
from statsmodels.stats.multitest import multipletests

from factorscope.data.simulate import affective_pictures
from factorscope.factors.axes import principal_axes, toward_longer_tail
from factorscope.factors.groups import box, extremes
from factorscope.factors.resampling import bootstrap_counts, holm
from factorscope.randomness import generator
from factorscope.studies.affect import factorise, links
from factorscope.studies.affect.measures import Items, correlation_p, measure
from factorscope.studies.affect.model import paper_model
from factorscope.studies.affect.raters import resample_raters

TRAINING = {"learning_rate": 0.002, "regularization": 0.02, "starting_sd": 0.1}
REPEATS = {"seeds": 2, "splits": 3, "draws": 0, "resamples": 200}


def test_principal_axes_are_the_svd_whatever_the_rotation():
    random = np.random.default_rng(0)
    P, Q, turn = random.normal(size=(20, 3)), random.normal(size=(30, 3)), ortho_group.rvs(3, 1)
    _, strengths, Vt = np.linalg.svd(P @ Q.T)
    axes, found = principal_axes(P @ turn * 2, Q @ turn / 2)
    np.testing.assert_allclose(found, strengths[:3])
    expected = toward_longer_tail(Vt[:3].T * np.sqrt(strengths[:3]))
    np.testing.assert_allclose(toward_longer_tail(axes), expected)


def test_the_two_readings_of_the_threshold():
    values = np.array([2.0, 4, 6, 7.5, 8, 10])
    assert [values[m].tolist() for m in extremes(values, "range")] == [[8, 10], [2, 4]]
    assert [values[m].tolist() for m in extremes(values, "maximum")] == [[7.5, 8, 10], [2]]


def test_box_agrees_with_matplotlib():
    values = np.random.default_rng(1).standard_t(2, 60)
    (expected,) = boxplot_stats(values)
    assert list(box(values).values()) == [
        60,
        *(expected[k] for k in ("whislo", "q1", "med", "q3", "whishi")),
    ]


def test_measures_agree_with_scipy():
    random = np.random.default_rng(2)
    factors, norms = random.normal(size=(80, 2)), random.integers(1, 6, (80, 1)).astype(float)
    found = measure(Items(np.arange(80), factors, norms, norms))
    high, low = (norms[mask, 0] for mask in extremes(factors[:, 1]))
    assert found.spearman[1, 0] == pytest.approx(spearmanr(factors[:, 1], norms).statistic)
    assert found.median_difference[1, 0] == np.median(high) - np.median(low)
    assert found.cliffs_delta[1, 0] == pytest.approx(
        2 * mannwhitneyu(high, low).statistic / len(high) / len(low) - 1
    )


def test_holm_agrees_with_statsmodels():
    p = np.array([[0.01, np.nan, 0.04], [0.03, 0.005, 0.7]])
    tested = ~np.isnan(p)
    np.testing.assert_allclose(holm(p)[tested], multipletests(p[tested], method="holm")[1])
    assert np.isnan(holm(p)[0, 1])


def test_flipping_themes_keeps_the_error_rate_where_flipping_items_does_not():
    random, themes = np.random.default_rng(3), np.arange(120) // 4
    signs, rejected = random.choice([-1.0, 1.0], (999, 120)), []
    for _ in range(200):
        x, y = random.normal(size=(2, 30, 1))[:, themes] + 0.3 * random.normal(size=(2, 120, 1))
        rejected.append(
            [
                correlation_p(Items(t, x, y, y), signs).item() < 0.05
                for t in (themes, np.arange(120))
            ]
        )
    by_theme, by_item = np.mean(rejected, axis=0)
    assert by_theme < 0.09
    assert by_item > 0.2


def test_resampled_axes_are_those_of_the_resampled_matrix():
    ratings, _ = affective_pictures(52, 70, seed=1)
    model = paper_model(2, 1000, TRAINING, seed=0).fit(ratings)
    drawn = resample_raters(model, principal_axes(model.P, model.Q)[0], draws=3)
    for draw, counts in enumerate(bootstrap_counts(52, 3, generator(0, "raters"))):
        expected = np.linalg.svd(ratings.matrix().toarray().repeat(counts, axis=0))[2]
        for j in (0, 1):
            found = drawn.loc[drawn["draw"] == draw, f"factor_{j + 1}"]
            assert abs(np.corrcoef(found, expected[j])[0, 1]) > 0.999


def test_the_planted_effects_are_found_and_no_other():
    ratings, norms = affective_pictures(52, 70, seed=0)
    fits = factorise.run(ratings.to_frame(), "toy", 1000, TRAINING, REPEATS, seed=0, threads=1)
    result = links.run(
        **fits, attributes=norms.reset_index(), dataset="toy", sign_flips=9999, seed=0
    )
    found = result["tests"].query("p_spearman_adjusted < 0.05")
    assert found[["factor", "attribute"]].to_numpy().tolist() == [[1, "valence"], [1, "dominance"]]
    assert (found["spearman_low"] > 0.3).all()
    r = ratings.matrix().toarray()
    left = np.sum(np.linalg.svd(r, compute_uv=False)[1:] ** 2)
    expected = [1 - left / np.sum(r**2), 1 - left / np.sum((r - r.mean()) ** 2)]
    np.testing.assert_allclose(result["shares"]["share"], expected, atol=0.015)


def test_liking_and_felt_affect_never_come_from_the_same_rater():
    table = affective_pictures(20, 12, seed=0)[0].to_frame()
    own_bit = 2.0 ** pd.factorize(table["user"])[0]
    table = table.assign(valence=own_bit, arousal=table["rating"], dominance=1.0)
    fits = factorise.run(table, "toy", 50, TRAINING, REPEATS, seed=0, threads=1)
    for repeat, felt in fits["felt"].groupby("repeat"):
        gave_norms = (own_bit.astype(int) & round(felt["valence"].iloc[0] * 10)) > 0
        means = fits["coordinates"].query(f"axes == 'raw' and repeat == {repeat}")["item_mean"]
        np.testing.assert_allclose(means, table[~gave_norms].groupby("item")["rating"].mean())
        assert gave_norms.mean() == 0.5
