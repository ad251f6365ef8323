"""Hu, Koren & Volinsky's factor model for implicit feedback, and its two ablations."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, Self

import numpy as np
import pandas as pd
from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt

from factorscope.arrays import Floats, Ints
from factorscope.data.ratings import Ratings, codes
from factorscope.errors import FactorscopeError
from factorscope.kernels.als import solve_rows
from factorscope.kernels.simd import aligned
from factorscope.models.base import explanation, positive_counts
from factorscope.models.factor_model import FactorModel, by_id
from factorscope.parallel import Mapper, batches, workers
from factorscope.randomness import generator

STARTING_SD = 0.1
# Over-relaxation: any stride below 2 lowers the cost, and this one saves about half of the sweeps.
STRIDE = 1.5
WORK = 40_000  # ratings in a thread's batch; a row's own overhead counts as ten


class _Side(NamedTuple):
    """The ratings as compressed rows, of the users or of the items."""

    starts: Ints
    others: Ints
    weights: Floats
    targets: Floats

    def batches(self) -> list[slice]:
        work = self.starts + 10 * np.arange(len(self.starts))
        cuts = np.unique(np.searchsorted(work, np.linspace(0, work[-1], work[-1] // WORK + 2)))
        return list(map(slice, cuts[:-1], cuts[1:]))


class _AllPairsALS(FactorModel):
    """Minimises Σ c_ui(p_ui − x_u·y_i)² + λ(Σ‖x_u‖² + Σ‖y_i‖²) over all pairs, used or not.

    Unused pairs have p = 0 and c = 1, so x_u = (YᵀY + Yᵀ(Cᵘ − I)Y + λI)⁻¹YᵀCᵘp(u) costs only as
    much as the user has items; items likewise. An unknown user or item scores 0. Factors beyond
    the number of items have nothing to hold, and come out as zero.
    """

    implicit = True

    factors: int = Field(default=64, ge=1, le=1024)
    regularization: PositiveFloat = 20.0
    iterations: PositiveInt = 15
    steps: PositiveInt | None = 3
    """Conjugate-gradient steps for each row in a sweep; None solves exactly. The last half-sweep
    is always exact, so that explanations add up to the scores."""

    @abstractmethod
    def _preferences(self, counts: Floats) -> tuple[Floats, Floats]:
        """p and c for counts above zero."""

    def _fit(self, ratings: Ratings) -> None:
        *_, (X, Y) = self._half_sweeps(ratings)
        if not (np.isfinite(X).all() and np.isfinite(Y).all()):
            raise FactorscopeError(
                "The confidences overflow; lower alpha, or use confidence='log'."
            )
        self._keep(X, Y)

    def half_sweeps(self, ratings: Ratings) -> Iterator[Self]:
        """Fit, and pause with the model as it is after each solve for the items or the users."""
        self._ratings = positive_counts(ratings)
        for X, Y in self._half_sweeps(self.ratings):
            self._keep(X.copy(), Y.copy())
            yield self

    def cost(self) -> float:
        """The minimised cost. Σ (x·y)² over all pairs is the inner product of XᵀX and YᵀY."""
        X, Y, ratings = self.P.astype(np.float64), self.Q.astype(np.float64), self.ratings
        p, c = self._preferences(ratings.values)
        scores = self._predict(ratings.users, ratings.items, None)
        errors = np.vdot(X.T @ X, Y.T @ Y) + np.sum(c * (p - scores) ** 2 - scores**2)
        return float(errors + self.regularization * (np.vdot(X, X) + np.vdot(Y, Y)))

    def fold_in(self, history: Ratings) -> pd.DataFrame:
        """Factors for new users from their counts, with no refit. Unknown items are ignored."""
        history = positive_counts(history)
        items = codes(history.item_ids, self.ratings.item_ids)[history.items]
        Y, known = self.Q.astype(np.float64), items >= 0
        gram, X = Y.T @ Y, np.empty((history.n_users, self.factors))
        for user, rows in enumerate(map(slice, history.starts[:-1], history.starts[1:])):
            own = known[rows]
            X[user] = self._parts(gram, Y[items[rows][own]], history.values[rows][own]).sum(axis=1)
        return by_id(X, history.user_ids.rename("user"))

    def explain(self, user: Any, item: Any) -> pd.DataFrame:
        """The score as Σ_j (y_iᵀWᵘy_j)·c_uj over the user's items j, with Wᵘ = (YᵀCᵘY + λI)⁻¹."""
        rows, target = self._history(user, item)
        own, Y = self.ratings.items[rows], self.Q.astype(np.float64)
        parts = self._parts(Y.T @ Y, Y[own], self.ratings.values[rows])
        return explanation(self.ratings.item_ids[own], Y[target] @ parts)

    def _parts(self, gram: Floats, own: Floats, counts: Floats) -> Floats:
        """Wᵘ·y_j·c_uj·p_uj for each of a user's items, as columns that add up to x_u."""
        p, c = self._preferences(counts)
        system = gram + own.T * (c - 1) @ own + self.regularization * np.eye(self.factors)
        return np.linalg.solve(system, own.T * c * p)

    def _likeness(self, items: Ints) -> Floats:
        """The cosine, since the length of a vector says only how popular its item is."""
        unit = self.Q / np.maximum(np.linalg.norm(self.Q, axis=1, keepdims=True), 1e-30)
        return unit[items] @ unit.T

    def _half_sweeps(self, ratings: Ratings) -> Iterator[tuple[Floats, Floats]]:
        p, c = self._preferences(ratings.values)
        terms = (c - 1).astype(np.float32), (c * p).astype(np.float32)
        users = _Side(ratings.starts, ratings.items, *terms)
        # Transposing a matrix of the two terms, packed as one number, sorts them by item.
        packed: Any = np.column_stack(terms).view(np.complex64).ravel()
        by_item = ratings.matrix(packed).tocsc()
        terms = by_item.data.real.copy(), by_item.data.imag.copy()
        items = _Side(by_item.indptr.astype(np.int64), by_item.indices, *terms)

        X, Y = aligned(ratings.n_users, self.factors), aligned(ratings.n_items, self.factors)
        live = slice(0, self.factors)
        normal = generator(self.seed, "start").standard_normal(X[:, live].shape, np.float32)
        X[:, live] = STARTING_SD * normal
        # Steps and stride. An exact solve ends at the kernel's tolerance, long before this many.
        exact, sizes = (10 * self.factors + 100, 1.0), None
        with workers(self.threads) as map_:
            for sweep in range(1, self.iterations + 1):
                last = sweep == self.iterations
                stride = 1.0 if sweep == 1 or last else STRIDE
                effort = (self.steps, stride) if self.steps else exact
                sizes = self._solve(Y, items, sizes, X, effort, map_)
                yield X[:, live], Y[:, live]
                sizes = self._solve(X, users, sizes, Y, exact if last else effort, map_)
                yield X[:, live], Y[:, live]

    def _solve(
        self,
        X: Floats,
        side: _Side,
        sizes: Floats | None,
        Y: Floats,
        effort: tuple[int, float],
        map_: Mapper,
    ) -> Floats:
        """Update X with Y fixed. `sizes` are the squared lengths of X's orthogonal columns, and
        those of Y are returned.

        Two changes come first that leave every score as it is. Both sides turn to the eigenbasis
        of YᵀY, strongest axis first. Then each axis is given equal length on both sides, which is
        where its penalty is least: plain sweeps take dozens of rounds to get there.
        """
        live, width = slice(0, self.factors), X.shape[1]
        blocks = [Y[rows, live] for rows in batches(len(Y), 2048)]
        gram = np.sum(list(map_(lambda block: block.T @ block, blocks)), axis=0, dtype=np.float64)
        eigenvalues, basis = np.linalg.eigh(np.nan_to_num(gram))
        eigenvalues, basis = np.maximum(eigenvalues[::-1], 0), basis[:, ::-1]
        stretch = np.ones(self.factors)
        if sizes is not None:
            floor = 1e-6 * eigenvalues[0] + 1e-12  # below it, lengths are rounding error
            stretch = ((sizes @ basis**2 + floor) / (eigenvalues + floor)) ** 0.25
        for_X, for_Y = (basis / stretch).astype(np.float32), (basis * stretch).astype(np.float32)
        diagonal = np.ones((2, width), np.float32)
        diagonal[0, live] = eigenvalues * stretch**2 + self.regularization
        diagonal[1] /= diagonal[0]
        kernel = solve_rows(width)

        def solve(rows: slice) -> None:
            X[rows, live] = X[rows, live] @ for_X
            kernel(
                X[rows], Y, side.starts[rows.start : rows.stop + 1], *side[1:], diagonal, *effort
            )

        list(map_(lambda block: np.copyto(block, block @ for_Y), blocks))
        list(map_(solve, side.batches()))
        return eigenvalues * stretch**2


class ImplicitALS(_AllPairsALS):
    """p = 1 for a count r above zero, with confidence c = 1 + αr or c = 1 + α·log(1 + r/ε).

    Minimises Σ c_ui(p_ui − x_u·y_i)² + λ(Σ‖x_u‖² + Σ‖y_i‖²) over all pairs; λ is not scaled by
    counts. An α that is left at None adapts to the counts' unit: it makes the mean confidence 5.
    """

    alpha: NonNegativeFloat | None = None
    confidence: Literal["linear", "log"] = "linear"
    epsilon: PositiveFloat = 1.0

    def _preferences(self, counts: Floats) -> tuple[Floats, Floats]:
        alpha = 4 / self._strength(self.ratings.values).mean() if self.alpha is None else self.alpha
        return np.ones(len(counts)), 1 + alpha * self._strength(counts)

    def _strength(self, counts: Floats) -> Floats:
        return counts if self.confidence == "linear" else np.log1p(counts / self.epsilon)


class UnweightedALS(_AllPairsALS):
    """The paper's ablations: every pair has confidence 1, and the target is r itself or p."""

    target: Literal["raw", "binary"] = "binary"

    def _preferences(self, counts: Floats) -> tuple[Floats, Floats]:
        ones = np.ones(len(counts))
        return counts if self.target == "raw" else ones, ones
