"""Splits into training and test rows. A model is only ever given the training side."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from factorscope.arrays import Ints, Mask
from factorscope.data.ratings import Ratings
from factorscope.errors import FactorscopeError
from factorscope.randomness import generator


class Split(NamedTuple):
    train: Ratings
    test: Ratings

    @classmethod
    def of(cls, ratings: Ratings, is_test: Mask) -> "Split":
        if is_test.all() or not is_test.any():
            raise FactorscopeError(f"{len(ratings)} ratings are too few for this split.")
        return cls(ratings.subset(~is_test), ratings.subset(is_test))


def fold_labels(ratings: Ratings, folds: int, seed: int) -> Ints:
    """Each row's fold, at random; the folds differ in size by one row at most."""
    return generator(seed, "folds").permutation(len(ratings)) % folds


def k_fold(ratings: Ratings, folds: int, seed: int) -> Iterator[Split]:
    """Cross-validation: each row is a test row once."""
    labels = fold_labels(ratings, folds, seed)
    return (Split.of(ratings, labels == fold) for fold in range(folds))


def holdout(ratings: Ratings, share: float, seed: int) -> Split:
    """Test on a random share of the rows."""
    ranks = generator(seed, "holdout").permutation(len(ratings))
    return Split.of(ratings, ranks < round(share * len(ratings)))


def by_time(ratings: Ratings, share: float) -> Split:
    """Test on the latest share of the rows: each is later than every training row."""
    if ratings.times is None or np.isnan(ratings.times).any():
        raise FactorscopeError("A split by time needs the time of every rating.")
    return Split.of(ratings, ratings.times > np.quantile(ratings.times, 1 - share))


def named_blocks(ratings: Ratings, name: str, least: int = 10) -> dict[str, Ratings]:
    """The connected blocks with at least `least` users and items, as `name/1`, `name/2`, ...

    Ratings that are all one block keep the plain name.
    """
    labels = ratings.block_labels()
    large = np.flatnonzero(np.bincount(labels) >= least)
    blocks = {f"{name}/{label + 1}": ratings.subset(labels == label) for label in large}
    blocks = {key: b for key, b in blocks.items() if min(b.n_users, b.n_items) >= least}
    if not blocks:
        raise FactorscopeError(f"{name} has no connected block of {least} users and {least} items.")
    return blocks if labels.any() else {name: ratings}
