"""Models without taste: means, and the bias baseline."""

import numpy as np
from pydantic import NonNegativeFloat, PositiveInt

from factorscope.arrays import Floats, Ints
from factorscope.data.ratings import Ratings
from factorscope.models.base import Model, lookup


class GlobalMean(Model):
    """r̂ = μ, the mean of all ratings."""

    def _fit(self, ratings: Ratings) -> None:
        self.mean = ratings.mean

    def _predict(self, users: Ints, items: Ints, times: Floats | None) -> Floats:
        return np.full(len(users), self.mean)

    def scores(self, users: Ints) -> Floats:
        return np.full((len(users), self.ratings.n_items), self.mean)


class UserMean(Model):
    """r̂ = the user's mean rating, or μ for an unknown user."""

    def _fit(self, ratings: Ratings) -> None:
        self.means = ratings.user_means

    def _predict(self, users: Ints, items: Ints, times: Floats | None) -> Floats:
        return lookup(self.means, users, self.ratings.mean)

    def scores(self, users: Ints) -> Floats:
        return np.repeat(self.means[users, None], self.ratings.n_items, axis=1)


class ItemMean(Model):
    """r̂ = the item's mean rating, or μ for an unknown item."""

    def _fit(self, ratings: Ratings) -> None:
        self.means = ratings.item_means

    def _predict(self, users: Ints, items: Ints, times: Floats | None) -> Floats:
        return lookup(self.means, items, self.ratings.mean)

    def scores(self, users: Ints) -> Floats:
        return np.tile(self.means, (len(users), 1))


class _Biases(Model):
    def _keep(self, user_bias: Floats, item_bias: Floats) -> None:
        self.user_bias, self.item_bias = user_bias, item_bias

    def _predict(self, users: Ints, items: Ints, times: Floats | None) -> Floats:
        return self.ratings.mean + lookup(self.user_bias, users) + lookup(self.item_bias, items)

    def scores(self, users: Ints) -> Floats:
        return (self.ratings.mean + self.user_bias[users, None]) + self.item_bias


class BiasBaseline(_Biases):
    """r̂ = μ + b_u + b_i; an unknown user or item has a bias of zero.

    Minimises Σ (r − r̂)² + λ_u Σ b_u² + λ_i Σ b_i², by solving in turn

        b_i = Σ_u (r − μ − b_u) / (λ_i + n_i)      b_u = Σ_i (r − μ − b_i) / (λ_u + n_u)

    The penalties count as ratings at the mean, so they suit any scale.
    """

    user_regularization: NonNegativeFloat = 15.0
    item_regularization: NonNegativeFloat = 10.0
    iterations: PositiveInt = 10

    def _fit(self, ratings: Ratings) -> None:
        rated = ratings.matrix(np.ones(len(ratings)))
        user_sums = (ratings.user_means - ratings.mean) * ratings.user_counts
        item_sums = (ratings.item_means - ratings.mean) * ratings.item_counts
        user_weights = self.user_regularization + ratings.user_counts
        item_weights = self.item_regularization + ratings.item_counts
        user_bias = np.zeros(ratings.n_users)
        for _ in range(self.iterations):
            item_bias = (item_sums - rated.T @ user_bias) / item_weights
            user_bias = (user_sums - rated @ item_bias) / user_weights
        self._keep(user_bias, item_bias)


class MeanDeviations(_Biases):
    """The textbook's baseline: b_u and b_i are simply the user's and the item's mean, less μ."""

    def _fit(self, ratings: Ratings) -> None:
        self._keep(ratings.user_means - ratings.mean, ratings.item_means - ratings.mean)
