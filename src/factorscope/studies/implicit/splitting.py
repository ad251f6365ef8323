"""The test split, and inside its training data the validation split."""

import numpy as np
import pandas as pd

from factorscope.data.ratings import Ratings
from factorscope.data.splits import Split, holdout
from factorscope.errors import FactorscopeError
from factorscope.randomness import derive_seed
from factorscope.studies.implicit.protocol import Protocol

TRAINING_WEEKS = 4
LEAST_TEST_COUNT = 0.5  # less than half a show was not watched


def outer_split(
    table: pd.DataFrame, protocol: Protocol, split: int, share: float, seed: int
) -> Split:
    if protocol.test_weeks:
        train, test = _weeks(table, protocol, split - TRAINING_WEEKS, split)
    else:
        train, test = holdout(_counts(table, protocol), share, derive_seed(seed, "test", split))
    return Split(train, test.subset(test.values >= LEAST_TEST_COUNT))


def inner_split(
    table: pd.DataFrame, protocol: Protocol, split: int, share: float, seed: int
) -> Split:
    """The last training week, or a random part of the training rows."""
    if protocol.test_weeks:
        return _weeks(table, protocol, split - TRAINING_WEEKS, split - 1)
    train = outer_split(table, protocol, split, share, seed).train
    return holdout(train, share / 2, derive_seed(seed, "validation", split))


def _weeks(table: pd.DataFrame, protocol: Protocol, first: int, tested: int) -> Split:
    if "week" not in table:
        raise FactorscopeError("test_weeks needs a data set with a column `week`.")
    week = table["week"]
    return Split(
        *(
            _counts(table[rows], protocol)
            for rows in (week.between(first, tested - 1), week == tested)
        )
    )


def _counts(table: pd.DataFrame, protocol: Protocol) -> Ratings:
    counts = Ratings.from_frame(table, duplicates="sum")
    return counts.with_values(np.ones(len(counts))) if protocol.binary else counts
