"""Low-rank collaborative filtering as Andrew Ng teaches it: one cost, two ways to minimise it."""

from abc import abstractmethod
from typing import Literal

import numpy as np
from pydantic import Field, PositiveFloat, PositiveInt

from factorscope.arrays import Floats
from factorscope.data.ratings import Ratings
from factorscope.kernels.factors import paired_dots
from factorscope.models.descent import gradient_descent, l_bfgs
from factorscope.models.factor_model import FactorModel
from factorscope.models.least_squares import ridge
from factorscope.parallel import workers
from factorscope.randomness import generator

# The defaults for ratings up to 5.
PENALTY, PENALTY_PER_RATING, STARTING_SD = 10.0, 0.12, 0.1


class _LowRank(FactorModel):
    """r̂ = θ_u·x_i, plus the item's mean with mean normalisation. With E = ΘXᵀ − Y on rated cells,

        J = ½‖E‖² + ½λ(‖X‖² + ‖Θ‖²)

    Θ is `user_factors`, and X `item_factors`. Only the penalty acts on a user without ratings,
    whose θ is therefore 0: the prediction is the item's mean with normalisation, and 0 without.
    """

    factors: int = Field(default=10, ge=1, le=1024)
    regularization: PositiveFloat | None = None
    """λ in the ratings' units. None adapts to the scale: 10, or 0.12 a rating, for 1 to 5."""
    per_rating: bool = False
    """Multiply each vector's penalty by its number of ratings, which gives the cost of SGD."""
    normalize: bool = True

    @abstractmethod
    def _minimise(self, Theta: Floats, X: Floats) -> tuple[Floats, Floats]: ...

    def cost(self, Theta: Floats, X: Floats) -> tuple[float, Floats, Floats]:
        """J on the training ratings, ∂J/∂Θ = EX + λΘ and ∂J/∂X = EᵀΘ + λX."""
        ratings = self.ratings
        errors = paired_dots(Theta, X, ratings.users, ratings.items) - self.targets
        E = ratings.matrix(errors)
        on_users, on_items = self.user_penalty * Theta, self.item_penalty * X
        cost = (errors @ errors + np.vdot(on_users, Theta) + np.vdot(on_items, X)) / 2
        return float(cost), E @ X + on_users, E.T @ Theta + on_items

    def _fit(self, ratings: Ratings) -> None:
        size = np.ptp(ratings.scale) / 4 if self.normalize else np.abs(ratings.scale).max() / 5
        unit = size or 1.0
        penalty = self.regularization or unit * (PENALTY_PER_RATING if self.per_rating else PENALTY)
        self.user_penalty = penalty * ratings.user_counts[:, None] ** self.per_rating
        self.item_penalty = penalty * ratings.item_counts[:, None] ** self.per_rating
        means = ratings.item_means if self.normalize else np.zeros(ratings.n_items)
        self.targets = ratings.values - means[ratings.items]
        shape = ratings.n_users + ratings.n_items, self.factors
        start = generator(self.seed, "start").normal(0, STARTING_SD * unit**0.5, shape)
        Theta, X = self._minimise(start[: ratings.n_users], start[ratings.n_users :])
        offset = ratings.mean if self.normalize else 0.0  # the mean of an item without ratings
        self._keep(Theta, X, offset, item_bias=means - offset)


class AlternatingLowRank(_LowRank):
    """Minimises the low-rank cost J by ridge regressions: each user's θ from the item features,
    then each item's features from the users' θ, in turn. Neither half can raise J."""

    iterations: PositiveInt = 15

    def _minimise(self, Theta: Floats, X: Floats) -> tuple[Floats, Floats]:
        by_user = self.ratings.matrix(self.targets)
        by_item = by_user.T.tocsr()
        with workers(self.threads) as map_:
            for _ in range(self.iterations):
                Theta = ridge(by_user, X, self.user_penalty, map_)
                X = ridge(by_item, Theta, self.item_penalty, map_)
        return Theta, X


class SimultaneousLowRank(_LowRank):
    """Minimises the low-rank cost J over Θ and X at once, from small random values."""

    iterations: PositiveInt = 100
    method: Literal["l-bfgs", "gradient descent"] = "l-bfgs"

    def _minimise(self, Theta: Floats, X: Floats) -> tuple[Floats, Floats]:
        # The first step of L-BFGS has length 1, so the search is given no unit of the ratings.
        start = np.vstack([Theta, X])
        size = start.std() / STARTING_SD

        def unpack(point: Floats) -> tuple[Floats, Floats]:
            rows = size * point.reshape(start.shape)
            return rows[: len(Theta)], rows[len(Theta) :]

        def objective(point: Floats) -> tuple[float, Floats]:
            cost, *gradients = self.cost(*unpack(point))
            return cost / size**4, np.vstack(gradients).ravel() / size**3

        minimise = l_bfgs if self.method == "l-bfgs" else gradient_descent
        return unpack(minimise(objective, start.ravel() / size, self.iterations))
