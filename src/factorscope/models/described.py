"""Models that know users or items by description, and so can predict for unrated ones."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from factorscope.arrays import Floats
from factorscope.data.ratings import Ids, Ratings, as_text, codes, seconds
from factorscope.errors import FactorscopeError
from factorscope.models.base import Model


class _Described(Model):
    """Codes run on past the training ids, into those that only have a description."""

    def _describe(self, users: pd.Index | None = None, items: pd.Index | None = None) -> None:
        """Set `user_ids` and `item_ids`: the rated ones, then the other described ones."""
        self.user_ids = _extended(self.ratings.user_ids, users, "user")
        self.item_ids = _extended(self.ratings.item_ids, items, "item")

    def predict(self, users: Ids, items: Ids, times: Iterable[Any] | None = None) -> Floats:
        self.ratings  # noqa: B018 (refuses if the model is not fitted)
        pairs = codes(users, self.user_ids), codes(items, self.item_ids)
        when = None if times is None else seconds(times)
        if len({len(column) for column in (*pairs, when) if column is not None}) > 1:
            raise FactorscopeError("predict needs as many users as items (and times).")
        return self._clipped(self._predict(*pairs, when))

    def predict_rows(self, test: Ratings) -> Floats:
        return self.predict(test.user_ids[test.users], test.item_ids[test.items], test.times)


def feature_rows(features: pd.DataFrame, ids: pd.Index) -> Floats:
    """The features of each id, then a last row for the code -1. What is missing is the mean."""
    if not all(map(pd.api.types.is_numeric_dtype, features.dtypes)) or features.empty:
        raise FactorscopeError("Features must be numbers. pandas.get_dummies encodes categories.")
    table = features.set_axis(as_text(features.index)).astype(float).sort_index()
    if np.isinf(table.to_numpy()).any():
        raise FactorscopeError("Features must be finite. Leave a cell empty if it is unknown.")
    means = table.mean().fillna(0)
    return np.vstack([table.reindex(ids).fillna(means), means])


def _extended(rated: pd.Index, described: pd.Index | None, kind: str) -> pd.Index:
    if described is None:
        return rated
    described = as_text(described)
    if described.has_duplicates:
        twice = described[described.duplicated()][0]
        raise FactorscopeError(f"The {kind} {twice!r} is described twice. Keep one row for each.")
    if described.intersection(rated).empty:
        raise FactorscopeError(
            f"No described {kind} has a rating. Index the descriptions by {kind} id, "
            f"such as {rated[0]!r}."
        )
    return rated.append(described.difference(rated))
