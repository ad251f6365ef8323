"""Non-negative matrix factorisation of the known cells."""

import warnings
from functools import partial

import numpy as np
from pydantic import Field, NonNegativeFloat, PositiveInt

from factorscope.arrays import Floats
from factorscope.data.ratings import Ratings
from factorscope.kernels.least_squares import nonnegative_steps
from factorscope.kernels.simd import aligned
from factorscope.models.factor_model import FactorModel
from factorscope.models.least_squares import for_each_system
from factorscope.parallel import workers
from factorscope.randomness import generator

PENALTY = 0.12  # the default for ratings up to 5
PASSES = 4  # over a row's coordinates in each half-sweep


def nonnegative_offset(ratings: Ratings) -> float:
    """What to take from the ratings so that none is negative, with a warning if it is not 0."""
    offset = min(ratings.scale[0], 0.0)
    if offset:
        message = f"NMF cannot fit negative ratings: they are shifted by +{-offset:g}, and back."
        warnings.warn(message, stacklevel=4)
    return offset


class MaskedNMF(FactorModel):
    """r̂ = p_u·q_i with p, q ≥ 0, fitted to the known cells only: a blank is not a zero.

    Minimises ½ Σ (r − r̂)² + ½λ(Σ n_u‖p_u‖² + Σ n_i‖q_i‖²), for users and for items in turn, by
    coordinate descent. n counts a user's or an item's ratings, or is 1 without `per_rating`.
    A scale that goes below zero is shifted to begin there, with a warning. An unknown user or
    item gets the item's, the user's or the global mean.
    """

    factors: int = Field(default=15, ge=1, le=1024)
    iterations: PositiveInt = 15
    regularization: NonNegativeFloat | None = None
    """λ in the ratings' units. None adapts to the scale, and is 0.12 for ratings up to 5."""
    per_rating: bool = True

    def _fit(self, ratings: Ratings) -> None:
        offset = nonnegative_offset(ratings)
        # Fitting on a scale that ends at 5 keeps float32 well within its range.
        unit = (ratings.scale[1] - offset) / 5 or 1.0
        penalty = PENALTY if self.regularization is None else self.regularization / unit
        by_user = ratings.matrix(((ratings.values - offset) / unit).astype(np.float32))
        P, Q = aligned(ratings.n_users, self.factors), aligned(ratings.n_items, self.factors)
        level = np.sqrt((ratings.mean - offset) / unit / self.factors)
        random = generator(self.seed, "start")
        for rows in (P, Q):
            rows[:, : self.factors] = level * random.uniform(0.5, 1.5, (len(rows), self.factors))

        def improve(W: Floats, penalties: Floats, rows: slice, *system: Floats) -> None:
            grams, moments = system
            nonnegative_steps(grams, moments, penalties[rows], W[rows], self.factors, PASSES)

        halves = [
            (Y, X, partial(improve, W, (penalty * counts**self.per_rating).astype(np.float32)))
            for Y, X, W, counts in (
                (by_user, Q, P, ratings.user_counts),
                (by_user.T.tocsr(), P, Q, ratings.item_counts),
            )
        ]
        with workers(self.threads) as map_:
            for Y, X, solve in halves * self.iterations:
                for_each_system(Y, X, solve, map_)
        root = np.float32(np.sqrt(unit))
        self._keep(P[:, : self.factors] * root, Q[:, : self.factors] * root, offset)
