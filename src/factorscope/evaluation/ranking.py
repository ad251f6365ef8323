"""The one ranking routine: where each test item stands in its user's full list.

A user's candidates are the items seen in training, less the user's own. Every measure is its
expectation over the orders of tied items, so neither ids nor row order can move it.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from factorscope.arrays import Floats, Ints, Mask
from factorscope.data.ratings import Ratings, codes
from factorscope.kernels.positions import positions
from factorscope.kernels.top import strike_seen, top_scores
from factorscope.models.base import Model
from factorscope.parallel import batches, thread_map


@dataclass(frozen=True)
class Ranking:
    """The scored test pairs, in the test set's order. Users are codes of the test set."""

    user_ids: pd.Index
    users: Ints
    items: Ints
    """Codes of the training set."""
    weights: Floats
    higher: Ints
    tied: Ints
    candidates: Ints
    relevant: Ints
    """Each test user's number of pairs, with those of users whom the model has no list for."""
    k: int
    coverage: float
    """The share of the training items that are in the first k places of some list."""
    left_out: dict[str, int]

    @property
    def percentiles(self) -> Floats:
        """0 at the top of the list and 1 at its end; a list of one has nothing to tell: 0.5."""
        others = self.candidates - 1
        return np.where(others > 0, (self.higher + self.tied / 2) / np.maximum(others, 1), 0.5)

    def percentile_rank(self) -> float:
        """Σ rᵗ·rank / Σ rᵗ"""
        return (
            float(np.average(self.percentiles, weights=self.weights)) if len(self.users) else np.nan
        )

    def in_top(self, share: float) -> Floats:
        """For each pair, the chance that its percentile is at most `share`."""
        return self._within(np.floor(share * (self.candidates - 1) + 1e-9) + 1)

    def per_user(self) -> pd.DataFrame:
        """With hits the test items in the first k places: precision = hits / k, recall = hits /
        test items, and nDCG = Σ 1 / log₂(place + 1) over the hits, over its best possible value.
        AUC is the chance that a test item stands above a candidate that is not one.

        A user without a list scores 0, and has no AUC.
        """

        def summed(values: Floats) -> Floats:
            return np.bincount(self.users, values, len(self.user_ids)).astype(float)

        gains = np.append(0, np.cumsum(1 / np.log2(np.arange(self.k) + 2)))
        first, last = np.minimum([self.higher, self.higher + self.tied + 1], self.k)
        hits, relevant = summed(self._within(self.k)), self.relevant
        # The test items' positions add up to n(n − 1)/2 when they all come first.
        inversions = summed(self.higher + self.tied / 2) - relevant * (relevant - 1) / 2
        comparisons = summed(self.candidates - relevant[self.users].astype(float))
        with np.errstate(invalid="ignore", divide="ignore"):
            measures = {
                "precision": hits / self.k,
                "recall": hits / relevant,
                "ndcg": summed((gains[last] - gains[first]) / (self.tied + 1))
                / gains[np.minimum(relevant, self.k)],
                "auc": np.where(comparisons > 0, 1 - inversions / comparisons, np.nan),
            }
        return pd.DataFrame(measures, self.user_ids.rename("user"))[relevant > 0]

    def summary(self) -> dict[str, float]:
        """Every measure; those of `per_user` as means over the users."""
        means = self.per_user().mean().to_dict()
        return {"percentile_rank": self.percentile_rank(), **means, "coverage": self.coverage}

    def _within(self, places: Floats | int) -> Floats:
        return np.clip((places - self.higher) / (self.tied + 1), 0, 1)


def rank(model: Model, test: Ratings, k: int = 10, keep_repeats: bool = False) -> Ranking:
    """Rank every test pair with a value above zero. With `keep_repeats`, a user's own items stay
    among the candidates and the test pairs; otherwise such pairs are left out and counted."""
    train = model.ratings
    user_codes = codes(test.user_ids, train.user_ids)
    users, items = user_codes[test.users], codes(test.item_ids, train.item_ids)[test.items]
    used = test.values > 0
    repeat = used & _rated(train, users, items) & (not keep_repeats)
    relevant = used & (items >= 0) & ~repeat
    scored = np.flatnonzero(relevant & (users >= 0))
    # Both sets' ids are sorted, so the pairs are in the order of the training codes too.
    listed, starts, rows = np.unique(users[scored], return_index=True, return_inverse=True)
    starts, scored_items = np.append(starts, len(scored)), items[scored]
    higher, tied = np.empty((2, len(scored)), np.int32)
    covered = np.zeros(train.n_items + 1, bool)  # the last stands for a list's empty places

    def rank_batch(batch: slice) -> None:
        scores, pairs = model.scores(listed[batch]), slice(starts[batch.start], starts[batch.stop])
        if not keep_repeats:
            strike_seen(scores, listed[batch], train.starts, train.items)
        higher[pairs], tied[pairs] = positions(
            scores, rows[pairs] - batch.start, scored_items[pairs]
        )
        covered[top_scores(scores, min(k, train.n_items))[0]] = True

    thread_map(rank_batch, batches(len(listed), model.batch_size()), model.threads)
    return Ranking(
        user_ids=test.user_ids,
        users=test.users[scored],
        items=scored_items,
        weights=test.values[scored],
        higher=higher,
        tied=tied,
        candidates=train.n_items - train.user_counts[users[scored]] * (not keep_repeats),
        relevant=np.bincount(test.users[relevant], minlength=test.n_users),
        k=k,
        coverage=float(covered[:-1].mean()),
        left_out={
            "repeats": int(repeat.sum()),
            "unknown_items": int(np.sum(used & (items < 0))),
            "unknown_users": int(np.sum(relevant & (users < 0))),
        },
    )


def _rated(train: Ratings, users: Ints, items: Ints) -> Mask:
    pairs = train.users.astype(np.int64) * train.n_items + train.items
    wanted = users.astype(np.int64) * train.n_items + items
    found = pairs.take(np.searchsorted(pairs, wanted), mode="clip")
    return (found == wanted) & (users >= 0) & (items >= 0)
