import numpy as np
import pandas as pd
import pytest

from factorscope.data.ratings import Ratings
from factorscope.data.simulate import long_tailed
from factorscope.data.splits import Split
from factorscope.evaluation.compare import leaderboard, predictions, rmse_difference
from factorscope.evaluation.tuning import tune, validation_split
from factorscope.models import BiasBaseline, GlobalMean, ItemKNN, ItemMean, MaskedNMF


def test_cold_rows_are_scored_and_counted(cases):
    folder = cases / "cold-user-and-item"
    split = Split(
        *(Ratings.from_frame(pd.read_csv(folder / f"{n}.csv")) for n in ("train", "test"))
    )
    table = predictions({"item mean": ItemMean(), "kNN": ItemKNN(), "NMF": MaskedNMF()}, split)
    assert table.set_index(["user", "item"])["item mean"].to_dict() == {
        ("new", "a"): 4.5,
        ("u1", "fresh"): 3.0,
        ("new", "fresh"): 3.0,
        ("u3", "b"): 1.5,
    }
    board = leaderboard(table)
    assert board["rmse"][0] == pytest.approx(0.7906, abs=5e-5)
    assert (set(board["rows"]), set(board["cold_rows"])) == ({4}, {3})
    assert board.notna().all(axis=None)


def errors_by_user_and_item(random, advantage=0.0):
    """Two models whose errors are alike in the long run, but differ by user and by item."""
    users, items = np.indices((40, 40)).reshape(2, -1)
    table = pd.DataFrame({"user": users, "item": items, "rating": 0.0})
    table = table.assign(cold_user=False, cold_item=False)
    for name, size in (("simple", 1.0), ("complex", 1 - advantage)):
        own = random.normal(0, 0.2, 40)[users] + random.normal(0, 0.2, 40)[items]
        table[name] = size * np.exp(own) * random.normal(size=len(table))
    return table


def test_the_interval_holds_its_level_when_errors_cluster():
    random = np.random.default_rng(0)
    found = [
        rmse_difference(errors_by_user_and_item(random), "simple", "complex") for _ in range(400)
    ]
    missed = np.mean([low > 0 or high < 0 for _, low, high in found])
    assert 0.005 < missed < 0.08


def test_the_estimate_is_the_difference_of_the_rmses():
    table = errors_by_user_and_item(np.random.default_rng(1))
    simple, complex_ = leaderboard(table)["rmse"]
    assert rmse_difference(table, "simple", "complex").estimate == pytest.approx(simple - complex_)


@pytest.mark.parametrize(("advantage", "preferred"), [(0.001, "simple"), (0.5, "complex")])
def test_without_a_clear_winner_the_simpler_model_is_preferred(advantage, preferred):
    table = errors_by_user_and_item(np.random.default_rng(2))
    table["complex"] = (1 - advantage) * np.random.default_rng(3).permutation(table["simple"])
    board = leaderboard(table).set_index("model")
    assert board["rmse"].idxmin() == "complex"
    assert list(board.index[board["preferred"]]) == [preferred]


def test_tuning_picks_by_validation_error_and_returns_an_unfitted_model():
    validation = validation_split(long_tailed(100, 60, 3000, 0), seed=0)
    grid = {"item_regularization": [1e6, 2.0, 1e3]}
    best = tune(BiasBaseline(user_regularization=3), grid, validation)
    assert (best.item_regularization, best.user_regularization) == (2.0, 3)
    assert not hasattr(best, "item_bias")
    assert isinstance(tune(GlobalMean(), {}, validation), GlobalMean)
