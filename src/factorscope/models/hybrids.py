"""Models that combine others: a blend, a stack, and descriptions for new users and items."""

import numpy as np
import pandas as pd
from pydantic import Field, InstanceOf, PositiveFloat

from factorscope.arrays import Floats, Ints
from factorscope.data.ratings import Ratings
from factorscope.data.splits import holdout
from factorscope.models.base import Model
from factorscope.models.composite import fitted_part, residuals
from factorscope.models.described import _Described
from factorscope.models.knn import ItemKNN
from factorscope.models.regression import ContentRegression, UserFeatureRegression
from factorscope.models.sgd import SGDFactorization
from factorscope.randomness import derive_seed


class Blend(Model):
    """r̂ = c + Σ w_m·r̂_m, with w ≥ 0 and c fitted by least squares on held-out predictions.

    On its own training rows the part that overfits most would get all the weight. So the parts are
    fitted without a share of the rows, which sets the weights, and then again on all of them.
    Unknown users and items get the blend of the parts' fallbacks.
    """

    models: list[InstanceOf[Model]] = Field(
        default_factory=lambda: [SGDFactorization(), ItemKNN()], min_length=1
    )
    held_out: float = Field(default=0.1, gt=0, lt=1)

    def scores(self, users: Ints) -> Floats:
        scores = np.full((len(users), self.ratings.n_items), self.constant)
        for weight, part in zip(self.weights, self.parts, strict=True):
            if weight:
                scores += weight * part.scores(users)
        return scores

    def _fit(self, ratings: Ratings) -> None:
        from scipy.optimize import nnls

        # At least one row, and a draw of its own: a caller may have tuned the parts on another.
        share, seed = max(self.held_out, 1 / len(ratings)), derive_seed(self.seed, "blend")
        rest, held = holdout(ratings, share, seed)
        columns = np.column_stack(
            [fitted_part(model, rest, self).predict_rows(held) for model in self.models]
        )
        means = columns.mean(axis=0)
        self.weights: Floats = nnls(columns - means, held.values - held.mean)[0]
        self.constant = float(held.mean - means @ self.weights)
        self.parts = [fitted_part(model, ratings, self) for model in self.models]

    def _predict(self, users: Ints, items: Ints, times: Floats | None) -> Floats:
        columns = [part._predict(users, items, times) for part in self.parts]
        return self.constant + self.weights @ np.array(columns)


class Stack(Model):
    """r̂ = the first model's prediction, plus the second's of what the first leaves over.

    With a `ContentRegression` second, this adds side data such as genres to any model.
    """

    first: InstanceOf[Model]
    second: InstanceOf[Model]

    def scores(self, users: Ints) -> Floats:
        return self.lower.scores(users) + self.upper.scores(users)

    def _fit(self, ratings: Ratings) -> None:
        self.lower = fitted_part(self.first, ratings, self)
        self.upper = fitted_part(self.second, ratings.with_values(residuals(self.lower)), self)

    def _predict(self, users: Ints, items: Ints, times: Floats | None) -> Floats:
        return self.lower._predict(users, items, times) + self.upper._predict(users, items, times)


class ColdStart(_Described):
    """The baseline's predictions, mended by content for new items and by demographics for new
    users.

    The baseline is asked for each training rating as if the item were unknown, and a pooled
    `ContentRegression` learns what that fallback misses. Likewise for users, with a
    `UserFeatureRegression`. Other pairs, and newcomers without a description, are left as they are.
    """

    baseline: InstanceOf[Model] = Field(default_factory=SGDFactorization)
    item_features: pd.DataFrame | None = None
    user_features: pd.DataFrame | None = None
    regularization: PositiveFloat = 30.0

    def scores(self, users: Ints) -> Floats:
        return self.warm.scores(users)

    def _likeness(self, items: Ints) -> Floats:
        return self.warm._likeness(items)

    def _fit(self, ratings: Ratings) -> None:
        tables = self.user_features, self.item_features
        self._describe(*(None if table is None else table.index for table in tables))
        self.warm = fitted_part(self.baseline, ratings, self)
        unknown = np.full(len(ratings), -1, np.int32)
        self.for_users = self._mend(UserFeatureRegression, tables[0], unknown, ratings.items)
        self.for_items = self._mend(ContentRegression, tables[1], ratings.users, unknown)

    def _mend(
        self,
        regression: type[ContentRegression | UserFeatureRegression],
        features: pd.DataFrame | None,
        users: Ints,
        items: Ints,
    ) -> Model | None:
        if features is None:
            return None
        ratings = self.ratings
        missed = ratings.values - self.warm._predict(users, items, ratings.times)
        # In place of the free intercept, a constant that is shrunk like any feature.
        model = regression(
            features=(features - features.mean(numeric_only=True)).assign(constant=1),
            regularization=self.regularization,
            intercept=False,
            pooled=True,
        )
        return fitted_part(model, ratings.with_values(missed), self)

    def _predict(self, users: Ints, items: Ints, times: Floats | None) -> Floats:
        new_user, new_item = users >= self.ratings.n_users, items >= self.ratings.n_items
        rated_users, rated_items = np.where(new_user, -1, users), np.where(new_item, -1, items)
        predictions = self.warm._predict(rated_users, rated_items, times)
        if self.for_users:
            predictions += new_user * self.for_users._predict(users, rated_items, None)
        if self.for_items:
            predictions += new_item * self.for_items._predict(rated_users, items, None)
        return predictions
