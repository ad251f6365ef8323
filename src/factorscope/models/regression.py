"""One ridge regression a user on the items' features, and its mirror image."""

from typing import ClassVar

import numpy as np
import pandas as pd
from pydantic import PositiveFloat

from factorscope.arrays import Floats, Ints
from factorscope.data.ratings import Ratings
from factorscope.kernels.factors import paired_dots
from factorscope.models.described import _Described, feature_rows
from factorscope.models.least_squares import ridge
from factorscope.models.sparse import refilled
from factorscope.parallel import workers


class _Regression(_Described):
    features: pd.DataFrame
    """Numbers, indexed by id. A missing row or cell counts as the mean of its column."""
    regularization: PositiveFloat = 10.0
    """λ is in the features' units squared, so it suits any rating scale."""
    intercept: bool = True
    """Add a constant feature, which is not penalised."""
    pooled: bool = False
    """Shrink toward one regression on all the ratings, and not toward zero."""

    per_user: ClassVar[bool] = True

    @property
    def coefficients(self) -> pd.DataFrame:
        ids = self.ratings.user_ids if self.per_user else self.ratings.item_ids
        names = ["intercept"] * self.intercept + list(self.features.columns)
        return pd.DataFrame(self.Theta[:-1], ids, names)

    def _fit(self, ratings: Ratings) -> None:
        self._describe(**{"items" if self.per_user else "users": self.features.index})
        X = feature_rows(self.features, self.item_ids if self.per_user else self.user_ids)
        Y = ratings.matrix() if self.per_user else ratings.matrix().T.tocsr()
        # Centring changes no prediction, and spares the digits that a feature such as a year takes.
        centre = X[-1] * self.intercept
        centred = np.hstack([np.ones((len(X), int(self.intercept))), X - centre])[: Y.shape[1]]
        penalties = np.full(centred.shape[1], self.regularization)
        penalties[: int(self.intercept)] = 0
        shared = np.zeros(len(penalties))
        shared[: int(self.intercept)] = ratings.mean
        if self.pooled:
            gram = centred.T * np.bincount(Y.indices) @ centred
            shared = np.linalg.solve(gram + np.diag(penalties), centred.T @ Y.sum(axis=0))
        left = refilled(Y, Y.data - (centred @ shared)[Y.indices])
        with workers(self.threads) as map_:
            # The last row serves the code -1.
            self.Theta = np.vstack([shared + ridge(left, centred, penalties, map_), shared])
        if self.intercept:
            self.Theta[:, 0] -= self.Theta[:, 1:] @ centre
        self.X = np.hstack([np.ones((len(X), int(self.intercept))), X])

    def _predict(self, users: Ints, items: Ints, times: Floats | None) -> Floats:
        rows, columns = (users, items) if self.per_user else (items, users)
        return paired_dots(self.Theta, self.X, rows % len(self.Theta), columns % len(self.X))


class ContentRegression(_Regression):
    """r̂ = θ_u·x_i, with x_i the item's given features and θ_u minimising, for each user,

        ½ Σ_i (r − θ_u·x_i)² + ½λ‖θ_u‖²

    An item needs features and no rating. An unknown user gets the global mean, or with `pooled`
    the regression on all ratings; with neither that nor an intercept, zero.
    """

    def scores(self, users: Ints) -> Floats:
        return self.Theta[users] @ self.X[: self.ratings.n_items].T


class UserFeatureRegression(_Regression):
    """The mirror image of `ContentRegression`: one regression an item, on the users' features.

    Given the tastes that users state, its coefficients are the items' features. Given
    demographics, it predicts for users who have rated nothing.
    """

    per_user: ClassVar[bool] = False

    def scores(self, users: Ints) -> Floats:
        return self.X[users] @ self.Theta[:-1].T
