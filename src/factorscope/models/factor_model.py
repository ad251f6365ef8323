"""What all factor models share once they are fitted."""

import numpy as np
import pandas as pd

from factorscope.arrays import Floats, Ints
from factorscope.kernels.factors import paired_dots
from factorscope.models.base import Model, lookup


class FactorModel(Model):
    """r̂ = offset + b_u + b_i + p_u·q_i, where a model without biases leaves them at zero.

    An unknown user or item has no bias and no factors. Without biases that would predict a
    rating of zero, so such a model falls back on the item's, the user's or the global mean.
    """

    def _keep(
        self,
        P: Floats,
        Q: Floats,
        offset: float = 0.0,
        user_bias: Floats | None = None,
        item_bias: Floats | None = None,
    ) -> None:
        """Every `_fit` ends here, with rows in the order of the codes."""
        self.P, self.Q = np.ascontiguousarray(P), np.ascontiguousarray(Q)
        self.offset, self.user_bias, self.item_bias = offset, user_bias, item_bias

    @property
    def user_factors(self) -> pd.DataFrame:
        return by_id(self.P, self.ratings.user_ids.rename("user"))

    @property
    def item_factors(self) -> pd.DataFrame:
        return by_id(self.Q, self.ratings.item_ids.rename("item"))

    def _predict(self, users: Ints, items: Ints, times: Floats | None) -> Floats:
        predictions = paired_dots(self.P, self.Q, users, items) + self.offset
        if self.user_bias is not None:
            predictions += lookup(self.user_bias, users)
        if self.item_bias is not None:
            predictions += lookup(self.item_bias, items)
        elif not self.implicit and (cold := (users < 0) | (items < 0)).any():
            by_user = lookup(self.ratings.user_means, users[cold], self.ratings.mean)
            by_item = self.ratings.item_means[items[cold]]
            predictions[cold] = np.where(items[cold] >= 0, by_item, by_user)
        return predictions

    def scores(self, users: Ints) -> Floats:
        scores = self.P[users] @ self.Q.T
        if self.offset or self.item_bias is not None:
            by_item = self.offset + (0.0 if self.item_bias is None else self.item_bias)
            scores += np.asarray(by_item, scores.dtype)
        if self.user_bias is not None:
            scores += self.user_bias[users, None]
        return scores

    def _likeness(self, items: Ints) -> Floats:
        """Minus the distance ‖q_i − q_j‖."""
        Q = self.Q.astype(np.float64)
        squares = np.einsum("ik,ik->i", Q, Q)
        return -np.sqrt(np.maximum(squares[items, None] + squares - 2 * Q[items] @ Q.T, 0))


def by_id(factors: Floats, ids: pd.Index) -> pd.DataFrame:
    return pd.DataFrame(factors, ids, [f"factor_{k + 1}" for k in range(factors.shape[1])])
