"""Hu, Koren & Volinsky's neighbourhood model for implicit feedback."""

from typing import Any

import numpy as np
import pandas as pd

from factorscope.arrays import Floats, Ints
from factorscope.data.ratings import Ratings
from factorscope.kernels.neighbours import row_products
from factorscope.models.base import Model, explanation
from factorscope.models.sparse import parts
from factorscope.parallel import batches, thread_map


class CosineNeighbourhood(Model):
    """The score of i is Σ_j s_ij·r_uj over all items, with s the cosine of their raw columns.

    With N the counts in columns of unit length, S = NᵀN; computing (RNᵀ)N in that order never
    forms the item x item matrix. An unknown user or item scores 0.
    """

    implicit = True

    def _fit(self, ratings: Ratings) -> None:
        lengths = np.sqrt(np.bincount(ratings.items, ratings.values**2))
        self.unit_items = ratings.matrix(ratings.values / lengths[ratings.items]).T.tocsr()

    def scores(self, users: Ints) -> Floats:
        counts, unit = parts(self.ratings.matrix()), parts(self.unit_items)
        overlap = row_products(counts, users, unit, self.ratings.n_users)
        return np.ascontiguousarray((self.unit_items @ overlap.T).T)

    def _predict(self, users: Ints, items: Ints, times: Floats | None) -> Floats:
        predictions = np.zeros(len(users))
        known = np.flatnonzero((users >= 0) & (items >= 0))
        known = known[np.argsort(users[known], kind="stable")]
        distinct, starts, rows = np.unique(users[known], return_index=True, return_inverse=True)
        starts = np.append(starts, len(known))

        def fill(batch: slice) -> None:
            pairs = slice(starts[batch.start], starts[batch.stop])
            scores = self.scores(distinct[batch])
            predictions[known[pairs]] = scores[rows[pairs] - batch.start, items[known[pairs]]]

        thread_map(fill, batches(len(distinct), self.batch_size()), self.threads)
        return predictions

    def _likeness(self, items: Ints) -> Floats:
        return (self.unit_items[items] @ self.unit_items.T).toarray()

    def explain(self, user: Any, item: Any) -> pd.DataFrame:
        rows, target = self._history(user, item)
        own = self.ratings.items[rows]
        cosines = self._likeness(np.array([target]))[0, own]
        return explanation(self.ratings.item_ids[own], cosines * self.ratings.values[rows])
