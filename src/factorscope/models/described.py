"""Models that know users or items by description, and so can predict for unrated ones."""

import numpy as np
import pandas as pd

from factorscope.arrays import Floats, Ints
from factorscope.data.ratings import Ids, as_text, codes
from factorscope.errors import FactorscopeError
from factorscope.models.base import Model


class _Described(Model):
    """Codes run on past the training ids, into those that only have a description."""

    def _describe(self, users: pd.Index | None = None, items: pd.Index | None = None) -> None:
        """Set `user_ids` and `item_ids`: the rated ones, then the other described ones."""
        self.user_ids = _extended(self.ratings.user_ids, users, "user")
        self.item_ids = _extended(self.ratings.item_ids, items, "item")

    def _codes(self, users: Ids, items: Ids) -> tuple[Ints, Ints]:
        if not hasattr(self, "user_ids"):
            return super()._codes(users, items)  # which says that the model is not fitted
        return codes(users, self.user_ids), codes(items, self.item_ids)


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
