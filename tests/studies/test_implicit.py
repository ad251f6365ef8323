import numpy as np
import pandas as pd
import pytest

from factorscope.data.simulate import long_tailed
from factorscope.studies.implicit import identities
from factorscope.studies.implicit.intervals import resample
from factorscope.studies.implicit.protocol import Protocol
from factorscope.studies.implicit.splitting import inner_split, outer_split


def pairs(ratings):
    return set(map(tuple, ratings.to_frame()[["user", "item"]].to_numpy()))


def test_tuning_never_sees_a_test_row_of_a_random_split():
    table = long_tailed(50, 40, 800, seed=0).to_frame()
    train, test = outer_split(table, Protocol(), 2, 0.2, seed=0)
    fitted, validated = map(pairs, inner_split(table, Protocol(), 2, 0.2, seed=0))
    assert fitted | validated == pairs(train)
    assert not fitted & validated
    assert not pairs(train) & pairs(test)


def test_four_weeks_train_and_the_next_tests():
    table = pd.DataFrame(
        {"user": "u", "item": "i", "week": range(9), "rating": 10.0 ** np.arange(9)}
    )
    protocol = Protocol(test_weeks=[6])
    assert [side.values.item() for side in outer_split(table, protocol, 6, 0.2, 0)] == [
        111_100,
        1e6,
    ]
    assert [side.values.item() for side in inner_split(table, protocol, 6, 0.2, 0)] == [11_100, 1e5]


def test_a_measure_is_weighted_within_a_split_and_averaged_over_splits():
    rows = pd.DataFrame(
        {"split": [1, 1, 2], "user": ["a", "b", "a"], "total": [1, 0.2, 0.1], "weight": [2.0, 1, 1]}
    )
    both = pd.concat(
        [
            rows.assign(model="m"),
            rows.assign(model="n", total=rows["total"] + 0.05 * rows["weight"]),
        ]
    )
    draws = resample(both.assign(factors=0, measure="rank", x=0.0), 200, np.random.default_rng(0))
    assert draws.iloc[0, 0] == pytest.approx(100 * (1.2 / 3 + 0.1) / 2)
    assert draws.iloc[0].std() > 5
    np.testing.assert_allclose((draws.iloc[1] - draws.iloc[0]).dropna(), 5)


def test_momentum_and_the_identities():
    holds, momentum = identities.run(seed=0)["evidence"]
    assert max(holds.obtained) < 0.01
    assert momentum.obtained == pytest.approx([50, 100 * (1 - np.exp(-4) / (1 + np.exp(-4)))])
