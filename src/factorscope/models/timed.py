"""Biases that change with time (Koren 2009)."""

import numpy as np
from pydantic import Field, InstanceOf, PositiveFloat, PositiveInt

from factorscope.arrays import Floats, Ints
from factorscope.data.ratings import Ratings
from factorscope.errors import FactorscopeError
from factorscope.models.base import Model, lookup
from factorscope.models.composite import fitted_part, residuals
from factorscope.models.sgd import SGDFactorization

DAY = 86_400
SWEEPS = 10


class TimedBiases(Model):
    """r̂(t) = r̂ + b_{i,bin(t)} + α_u·sign(t − t_u)|t − t_u|^0.4 + b_{u,day(t)}

    r̂ is the baseline's prediction, t is in days and t_u is the user's mean date. The three terms
    are ridge regressions, fitted in turn on what the baseline leaves over. For the first two, a
    date outside the training period counts as its nearest end. Without a date, and for an unknown
    user or item, a term is zero.
    """

    baseline: InstanceOf[Model] = Field(default_factory=SGDFactorization)
    bins: PositiveInt = 10
    bin_regularization: PositiveFloat = 100.0
    drift_regularization: PositiveFloat = 300.0
    day_regularization: PositiveFloat = 20.0

    def scores(self, users: Ints) -> Floats:
        return self.static.scores(users)

    def _likeness(self, items: Ints) -> Floats:
        return self.static._likeness(items)

    def _fit(self, ratings: Ratings) -> None:
        if ratings.times is None or np.isnan(ratings.times).any():
            raise FactorscopeError("TimedBiases needs the time of every rating.")
        users, items, days = ratings.users, ratings.items, ratings.times / DAY
        self.first, self.last = float(days.min()), float(days.max())
        self.mean_dates = np.bincount(users, days) / ratings.user_counts
        self.user_days, day = np.unique(self._user_day(users, days), return_inverse=True)
        ones = np.ones(len(ratings))
        # A term is: which coefficient each rating has, their number, its feature, and the penalty.
        terms = [
            (
                self._item_bin(items, days),
                ratings.n_items * self.bins,
                ones,
                self.bin_regularization,
            ),
            (users, ratings.n_users, self._deviation(users, days), self.drift_regularization),
            (day, len(self.user_days), ones, self.day_regularization),
        ]
        self.static = fitted_part(self.baseline, ratings, self)
        left = residuals(self.static)
        effects = [np.zeros(size) for _, size, _, _ in terms]
        for _ in range(SWEEPS):
            for effect, (which, size, x, penalty) in zip(effects, terms, strict=True):
                left += effect[which] * x
                effect[:] = np.bincount(which, left * x, size)
                effect /= penalty + np.bincount(which, x * x, size)
                left -= effect[which] * x
        self.bin_bias, self.drift, self.day_bias = effects

    def _predict(self, users: Ints, items: Ints, times: Floats | None) -> Floats:
        predictions = self.static._predict(users, items, times)
        if times is not None:
            dated = np.isfinite(times)
            predictions[dated] += self._time_effects(users[dated], items[dated], times[dated])
        return predictions

    def _time_effects(self, users: Ints, items: Ints, times: Floats) -> Floats:
        days = times / DAY
        keys = self._user_day(users, days)
        day = np.searchsorted(self.user_days, keys) % len(self.user_days)
        days = np.clip(days, self.first, self.last)
        return (
            lookup(self.bin_bias, self._item_bin(items, days))
            + lookup(self.drift, users) * self._deviation(users, days)
            + self.day_bias[day] * ((self.user_days[day] == keys) & (users >= 0))
        )

    def _item_bin(self, items: Ints, days: Floats) -> Ints:
        """Negative for an unknown item."""
        share = (days - self.first) / (self.last - self.first or 1.0)
        return items * self.bins + np.minimum(share * self.bins, self.bins - 1).astype(np.int64)

    def _deviation(self, users: Ints, days: Floats) -> Floats:
        since = days - self.mean_dates[users]
        return np.sign(since) * np.abs(since) ** 0.4

    def _user_day(self, users: Ints, days: Floats) -> Ints:
        return np.floor(days).astype(np.int64) * self.ratings.n_users + users
