from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from factorscope.config import load_settings
from factorscope.data.ratings import Ratings
from factorscope.data.simulate import long_tailed
from factorscope.data.splits import fold_labels
from factorscope.errors import FactorscopeError
from factorscope.studies.ladder import fold, search, tables
from factorscope.studies.lowrank import films
from factorscope.studies.nmf import choose_k


def settings(**ladder):
    return load_settings({"ladder": ladder}, Path()).ladder


@pytest.fixture(scope="module")
def world():
    """Simulated dated ratings, with descriptions that have nothing to do with them."""
    random, frame = np.random.default_rng(0), long_tailed(80, 60, 2000, 0).to_frame()
    ratings = Ratings.from_frame(frame.assign(time=random.integers(0, 10**7, len(frame))))
    genres = random.choice(["War", "Drama", "War|Comedy"], ratings.n_items)
    ages = random.integers(18, 70, ratings.n_users)
    return {
        "ratings": ratings,
        "films": pd.DataFrame({"item": ratings.item_ids, "title": "Film", "genres": genres}),
        "people": pd.DataFrame(
            {"user": ratings.user_ids, "age": ages, "gender": "F", "occupation": "x"}
        ),
    }


def first_fold(world):
    models = list(settings().models.items())
    return fold.run(**world, fold=1, folds=5, models=models, tune=True, liked=4, seed=0, threads=1)


@pytest.fixture(scope="module")
def scored(world):
    return first_fold(world)


def test_no_model_and_no_tuning_sees_a_test_rating(world, scored):
    ratings = world["ratings"]
    flipped = np.where(fold_labels(ratings, 5, 0) == 0, 6 - ratings.values, ratings.values)
    other = first_fold(world | {"ratings": ratings.with_values(flipped)})
    before, after = (found["predicted"] for found in (scored, other))
    assert (before["rating"] != after["rating"]).any()
    pd.testing.assert_frame_equal(before.drop(columns="rating"), after.drop(columns="rating"))
    pd.testing.assert_frame_equal(scored["chosen"], other["chosen"])


def test_each_step_of_the_ladder_is_a_difference_of_its_errors(world, scored):
    rungs = settings().rungs
    found = tables.run(world["ratings"], **scored, dataset="d", rungs=rungs, surprise={}, liked=4)
    steps = found["steps"]
    np.testing.assert_allclose(steps["change"], steps["rmse"].diff(), atol=1e-12)
    claims = [evidence for evidence in found["evidence"] if evidence.id == "M9"]
    for claim, step in zip(claims, steps[1:].itertuples(), strict=True):
        assert claim.obtained[1] - claim.obtained[0] == pytest.approx(step.change)
        assert claim.checks["rmse_difference"] == [(step.low, step.high)]
    assert {evidence.id for evidence in found["evidence"]} == {"M7", "M9", "M10"}


def test_a_search_of_all_pairs_has_full_recall(world):
    searches = [
        ("reduction", settings(searches={"reduction": {"values": [5, 999]}}).searches["reduction"])
    ]
    few, everything = search.run(world["ratings"], 5, searches, 0, 1)["searches"].itertuples()
    assert (everything.recall, everything.share_examined) == pytest.approx((1, 1))
    assert everything.rmse == pytest.approx(everything.exact_rmse)
    assert few.recall < 0.5


def test_genres_that_mean_nothing_do_not_make_films_related(world):
    found = films.run(world["ratings"], world["films"], "d", 2, 5.0, [5], 1, 5, seed=0, threads=1)
    (interval,) = found["evidence"][1].checks["overlap_less_chance"]
    assert interval.low < 0 < interval.high


def test_the_tutorials_fit_loses_to_the_mean_on_movielens(ml100k):
    found = choose_k.run(ml100k.frame, "ml-100k", factors=[1], folds=2, seed=0, threads=1)
    # From a dense fit with a column for every film, which starts from other random numbers.
    assert found["evidence"][0].obtained == pytest.approx([2.90, 1.15], abs=0.01)


def test_a_model_is_added_by_one_line_of_settings():
    added = settings(models={"mine": {"model": "ItemKNN", "settings": {"baseline": "@factors"}}})
    assert list(added.models)[-2:] == ["blend", "mine"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"models": {"mine": {"model": "Nonesuch"}}}, "no model 'Nonesuch'"),
        ({"models": {"user mean": {"settings": {"x": "@blend"}}}}, "no earlier model"),
        ({"learners": ["nonesuch"]}, "no model 'nonesuch'"),
    ],
)
def test_unknown_names_are_refused_before_anything_runs(change, message):
    with pytest.raises(FactorscopeError, match=message):
        settings(**change)
