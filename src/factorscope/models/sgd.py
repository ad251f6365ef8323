"""Matrix factorisation by stochastic gradient descent."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Literal, Self

import numpy as np
from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt

from factorscope.arrays import Floats, Ints
from factorscope.data.ratings import Ratings
from factorscope.errors import DivergenceError, FactorscopeError
from factorscope.kernels.sgd import descend, visiting_order
from factorscope.kernels.simd import LANES, aligned
from factorscope.models.factor_model import FactorModel
from factorscope.parallel import workers
from factorscope.randomness import generator

# The defaults for ratings from 1 to 5.
RATE, PENALTY, STARTING_SD = 0.01, 0.1, 0.1


def scale_unit(ratings: Ratings, biases: bool) -> float:
    """The length of one step of a 1-5 scale, in the ratings' units.

    Multiplying ratings by s multiplies the factors by √s, and gives the same fit if the factors'
    rate is divided by s and their penalty multiplied by it. Without biases, the distance of the
    ratings from zero counts, not their spread.
    """
    low, high = ratings.scale
    return ((high - low) / 4 if biases else max(-low, high) / 5) or 1.0


@dataclass(frozen=True)
class _Tiles:
    """The ratings in visiting order, cut into a grid of tiles by bands of users and of items.

    The tiles of a diagonal share no user and no item, so threads can take them in any order.
    """

    users: Ints
    items: Ints
    values: Floats
    diagonals: list[list[slice]]

    @classmethod
    def of(cls, ratings: Ratings, offset: float, seed: int) -> "_Tiles":
        # A tile must be worth the wait for a thread.
        bands = 2 ** int(np.searchsorted([200_000, 4_000_000, 30_000_000], len(ratings)))
        user_band, item_band = (
            (np.cumsum(counts) - counts) * bands // len(ratings)
            for counts in (ratings.user_counts, ratings.item_counts)
        )
        uniform = generator(seed, "order").random(len(ratings))
        order, bounds = visiting_order(
            ratings.starts, ratings.items, user_band, item_band, bands, uniform
        )
        tiles = list(map(slice, bounds[:-1], bounds[1:]))
        diagonals = [
            [tiles[a * bands + (a + shift) % bands] for a in range(bands)] for shift in range(bands)
        ]
        values = (ratings.values - offset).astype(np.float32)
        return cls(ratings.users[order], ratings.items[order], values[order], diagonals)

    def train(self, P: Floats, Q: Floats, schedule: Floats, threads: int | None) -> int:
        """Run the epochs of `schedule`, and return how many of them stayed finite."""
        kernel = descend(P.shape[1])

        def visit(epochs: Floats, tile: slice) -> int:
            return kernel(P, Q, self.users[tile], self.items[tile], self.values[tile], epochs)

        if len(self.diagonals) == 1:
            return visit(schedule, slice(None))
        with workers(threads) as map_:
            for epoch in range(len(schedule)):
                for diagonal in self.diagonals:
                    if not all(list(map_(partial(visit, schedule[epoch : epoch + 1]), diagonal))):
                        return epoch
        return len(schedule)


class SGDFactorization(FactorModel):
    """r̂ = μ + b_u + b_i + p_u·q_i or, without biases, r̂ = p_u·q_i.

    Minimises Σ (r − r̂)² + λ(‖p_u‖² + ‖q_i‖² + b_u² + b_i²) over the ratings, one at a time:

        e = r − r̂      p_u += γ(e·q_i − λp_u)      q_i += γ(e·p_u − λq_i)      b += γ(e − λb)

    A rate γ, penalty λ or starting sd that is given is in the ratings' own units. One that is
    left at None adapts to the scale, and is 0.01, 0.1 and 0.1 for ratings from 1 to 5.
    """

    factors: int = Field(default=50, ge=1, le=1024)
    epochs: PositiveInt = 40
    biases: bool = True
    learning_rate: PositiveFloat | None = None
    regularization: NonNegativeFloat | None = None
    starting_sd: PositiveFloat | None = None
    decay_to: float = Field(default=1.0, gt=0, le=1)
    """The rate falls linearly to this share of itself in the last epoch."""
    training: Literal["together", "funk"] = "together"
    """Funk trains one factor for all the epochs, then the next on what is left."""

    def stages(self, ratings: Ratings, epochs: Collection[int]) -> Iterator[tuple[int, Self]]:
        """Fit once, and pause with the model as it is after each of these numbers of epochs."""
        if self.training == "funk" or self.decay_to < 1:
            raise FactorscopeError("With Funk's training or decay, each epoch count is a new fit.")
        self._ratings = ratings
        for epoch, P, Q in self._descend(ratings, self.factors, sorted(set(epochs))):
            self._keep_rows(P, Q, self.factors)
            yield epoch, self

    @property
    def penalty(self) -> float:
        """The λ of the fitted factors, whether given or adapted."""
        unit = scale_unit(self.ratings, self.biases)
        return PENALTY * unit if self.regularization is None else self.regularization

    def _fit(self, ratings: Ratings) -> None:
        together = self.training == "together"
        factors = self.factors if together else 1
        _, P, Q = next(self._descend(ratings, factors, [self.epochs]))
        self._keep_rows(P, Q, factors)
        for factor in range(factors, self.factors):
            fitted = self._predict(ratings.users, ratings.items, None)
            left = ratings.with_values(ratings.values - fitted)
            _, P, Q = next(self._descend(left, 1, [self.epochs], factor))
            self.P, self.Q = np.hstack([self.P, P[:, :1]]), np.hstack([self.Q, Q[:, :1]])

    def _keep_rows(self, P: Floats, Q: Floats, factors: int) -> None:
        if self.biases:
            columns = slice(2, 2 + factors)
            biases = P[:, 0].copy(), Q[:, 1].copy()
            self._keep(P[:, columns].copy(), Q[:, columns].copy(), self.ratings.mean, *biases)
        else:
            self._keep(P[:, :factors].copy(), Q[:, :factors].copy())

    def _descend(
        self, ratings: Ratings, factors: int, stops: list[int], first_factor: int = 0
    ) -> Iterator[tuple[int, Floats, Floats]]:
        """The rows of users and items after each of the epochs in `stops`.

        With biases, a user's row is (b_u, 1, p_u) and an item's (1, b_i, q_i), so that one dot
        product and one update serve both. They are trained with the first factor.
        """
        unit = scale_unit(self.ratings, self.biases)
        lead = 2 if self.biases and first_factor == 0 else 0
        random = generator(self.seed, "start", first_factor)
        sd = self.starting_sd or STARTING_SD * unit**0.5
        P, Q = aligned(ratings.n_users, lead + factors), aligned(ratings.n_items, lead + factors)
        for rows in (P, Q):
            normal = random.standard_normal((len(rows), factors), np.float32)
            np.multiply(normal, np.float32(sd), out=rows[:, lead : lead + factors])

        rate, penalty = self.learning_rate, self.regularization
        rates = np.full((2, LANES), rate or RATE / unit)
        penalties = np.full(LANES, self.penalty)
        if lead:
            P[:, 1] = Q[:, 0] = 1
            rates[:, :2] = np.eye(2) * (rate or RATE)
            penalties[:2] = PENALTY if penalty is None else penalty

        tiles = _Tiles.of(ratings, ratings.mean if lead else 0.0, self.seed)
        decayed = np.linspace(1, self.decay_to, stops[-1])[:, None, None] * rates
        schedule = np.stack([decayed, 1 - decayed * penalties], axis=2).reshape(-1, 4, LANES)
        for start, stop in pairwise([0, *stops]):
            epochs = schedule[start:stop].astype(np.float32)
            reached = start + tiles.train(P, Q, epochs, self.threads)
            if reached < stop or not _is_sound(P, Q):
                raise DivergenceError(min(reached + 1, stop), rates[0, -1])
            yield stop, P, Q


def _is_sound(P: Floats, Q: Floats) -> bool:
    """Whether the rows and their squares, and so all predictions, are finite."""
    return bool(np.isfinite(np.vdot(P, P)) and np.isfinite(np.vdot(Q, Q)))
