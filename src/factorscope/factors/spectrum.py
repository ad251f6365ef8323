"""What is left of a users x items matrix once average liking is gone, and its leading axes.

Both kinds of feedback end in one singular value decomposition, of M = D_u^-½ X D_i^-½. D_i holds
each item's count, and D_u each rater's sum of squares in X D_i^-½, both plus their mean. Without
D_u, the leading axes of sparse data are a few busy raters; without the means, a few rare items.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.linalg import LinearOperator, cg, svds

from factorscope.arrays import Floats, Ints

# An item with this many ratings is placed halfway to where they alone would put it.
SHRINKAGE = 25


@dataclass(frozen=True)
class Spectrum:
    """A block's matrix. The subclasses say what X is, and what it would be without taste."""

    matrix: csr_array
    # How many leading singular vectors are not about taste.
    trivial = 0

    @cached_property
    def user_counts(self) -> Ints:
        return np.diff(self.matrix.indptr)

    @cached_property
    def item_counts(self) -> Ints:
        return np.bincount(self.matrix.indices, minlength=self.matrix.shape[1])

    @cached_property
    def item_weights(self) -> Floats:
        return (self.item_counts + self.item_counts.mean()) ** -0.5

    @cached_property
    def normalised(self) -> csr_array:
        """M."""
        return self.filled(self.entries() * self.cell_weights)

    @cached_property
    def cell_weights(self) -> Floats:
        of_item = self.item_weights[self.matrix.indices]
        squares = self.user_totals((self.entries() * of_item) ** 2)
        return of_item * self.spread((squares + (squares.mean() or 1)) ** -0.5)

    def axes(self, count: int, random: np.random.Generator) -> tuple[Floats, Floats]:
        """The leading singular values of M, and its right singular vectors as columns."""
        values, vectors = leading(self.normalised, count + self.trivial, random)
        return values[self.trivial :], vectors[:, self.trivial :]

    def coordinates(self, vectors: Floats) -> Floats:
        """Each item's ridge regression on the raters' scores, up to one factor an axis."""
        return vectors / (self.item_weights * (self.item_counts + SHRINKAGE))[:, None]

    def chance(self, random: np.random.Generator) -> float:
        """The strength of axis 1 in one copy of the data from which taste has been scrambled."""
        scrambled = self.scrambled(random)
        if not is_small(scrambled):
            return float(leading(scrambled, 1 + self.trivial, random, tolerance=0.1)[0][-1])
        # Values without vectors, from the smaller Gram matrix, cost a fifth as much.
        dense = scrambled.toarray()
        gram = dense @ dense.T if len(dense) < dense.shape[1] else dense.T @ dense
        return float(np.sqrt(np.abs(np.linalg.eigvalsh(gram)[-1 - self.trivial])))

    def filled(self, values: Floats) -> csr_array:
        return csr_array((values, self.matrix.indices, self.matrix.indptr), self.matrix.shape)

    def user_totals(self, values: Floats) -> Floats:
        """The sum over each user's cells. Every user has some."""
        return np.add.reduceat(values, self.matrix.indptr[:-1])

    def spread(self, of_user: Floats) -> Floats:
        """Each user's value, for each of the user's cells."""
        return np.repeat(of_user, self.user_counts)

    def entries(self) -> Floats:
        """The stored cells of X."""
        raise NotImplementedError

    def scrambled(self, random: np.random.Generator) -> csr_array:
        """M as it might be if raters did not differ in taste."""
        raise NotImplementedError

    def liking(self) -> Floats:
        """Each item's average liking."""
        raise NotImplementedError

    def liking_errors(self, multipliers: Floats) -> Floats:
        """How other raters might shift `liking`: one column for each column of N(0, 1) weights."""
        raise NotImplementedError


class RatingSpectrum(Spectrum):
    """X holds the residuals r_ui − b_u − b_i of least-squares biases, and 0 where unrated."""

    @cached_property
    def item_biases(self) -> Floats:
        """b_i, by conjugate gradients on the normal equations with b_u eliminated."""
        rated = self.filled(np.ones(self.matrix.nnz))
        by_item, counts = rated.T, self.user_counts
        shape = (rated.shape[1], rated.shape[1])
        # The equations leave a constant free. The tiny ridge pins it, and any unrated item.
        diagonal = self.item_counts + 1e-9
        normal = LinearOperator(
            shape, lambda b: diagonal * b - by_item @ (rated @ b / counts), dtype=float
        )
        scaling = LinearOperator(shape, lambda b: b / diagonal, dtype=float)
        totals = np.bincount(self.matrix.indices, self._centred(self.matrix.data), shape[0])
        return cg(normal, totals, rtol=1e-8, atol=self._rounding, maxiter=200, M=scaling)[0]

    @cached_property
    def residuals(self) -> Floats:
        residuals = self._centred(self.matrix.data - self.item_biases[self.matrix.indices])
        return np.where(np.abs(residuals) > 1000 * self._rounding, residuals, 0)

    def entries(self) -> Floats:
        return self.residuals

    def scrambled(self, random: np.random.Generator) -> csr_array:
        """Flip each residual's sign at random. Unlike a shuffle, that keeps every rater's and
        every item's own spread, which could otherwise pass for an axis."""
        signs = random.integers(0, 2, self.matrix.nnz, np.int8) * 2 - 1
        flipped = self._centred(self.residuals * signs)
        # Like the residuals, the copy is centred for each rater, and it has their sum of squares.
        scale = np.sqrt(self._squares / np.maximum(self.user_totals(flipped**2), self._rounding**2))
        return self.filled(flipped * self.spread(scale) * self._scramble_weights)

    def liking(self) -> Floats:
        """The item's mean rating, allowing for how generous its raters are."""
        shift = np.average(self.item_biases, weights=self.item_counts)
        return self.matrix.data.mean() + self.item_biases - shift

    def liking_errors(self, multipliers: Floats) -> Floats:
        # Fitting the biases shrank each residual's variance by (1 − 1/n_u)(1 − 1/n_i).
        n_u, n_i = self.user_counts, self.item_counts
        errors = self.filled(self.residuals * self.spread(np.sqrt(n_u / (n_u - 1))))
        return errors.T @ multipliers / np.sqrt(n_i * (n_i - 1.0))[:, None]

    @cached_property
    def _squares(self) -> Floats:
        return self.user_totals(self.residuals**2)

    @cached_property
    def _scramble_weights(self) -> Floats:
        """The copy is not centred for each item, so it spreads over one more degree of freedom."""
        n_i = self.item_counts
        return self.cell_weights * np.sqrt(n_i / (n_i - 1))[self.matrix.indices]

    @cached_property
    def _rounding(self) -> float:
        """Differences this small come from arithmetic, not from raters."""
        return 1e-10 * float(np.ptp(self.matrix.data) or 1)

    def _centred(self, values: Floats) -> Floats:
        return values - self.spread(self.user_totals(values) / self.user_counts)


class InteractionSpectrum(Spectrum):
    """X is 1 where a user met an item. M's first axis is popularity; the rest are those of
    a regularised correspondence analysis."""

    trivial = 1

    def entries(self) -> Floats:
        return np.ones(self.matrix.nnz)

    def scrambled(self, random: np.random.Generator) -> csr_array:
        """Deal the items out again: users keep their activity, and items their popularity."""
        items = random.permutation(self.matrix.indices)
        dealt = csr_array((self.entries(), items, self.matrix.indptr.copy()), self.matrix.shape)
        dealt.sum_duplicates()
        return InteractionSpectrum(dealt).normalised

    def liking(self) -> Floats:
        """The logarithm of the item's number of users."""
        return np.log(self.item_counts)

    def liking_errors(self, multipliers: Floats) -> Floats:
        centred = multipliers - np.average(multipliers, axis=0, weights=self.user_counts)
        return self.filled(self.entries()).T @ centred / self.item_counts[:, None]


def is_small(matrix: csr_array) -> bool:
    """Whether a dense decomposition is quicker than an iterative one."""
    return bool(min(matrix.shape) <= 20 or np.prod(matrix.shape, dtype=float) <= 15_000)


def leading(
    matrix: csr_array, count: int, random: np.random.Generator, tolerance: float = 1e-3
) -> tuple[Floats, Floats]:
    """The largest singular values, in falling order, and their right singular vectors."""
    rows, columns = matrix.shape
    if not matrix.data.any():
        return np.zeros(count), np.zeros((columns, count))
    if not is_small(matrix):
        start = random.standard_normal(min(rows, columns))
        _, values, right = svds(matrix, count, v0=start, tol=tolerance)
        order = np.argsort(-values)
        return values[order], right[order].T
    _, values, right = np.linalg.svd(matrix.toarray(), full_matrices=False)
    absent = max(count - len(values), 0)
    return np.pad(values[:count], (0, absent)), np.pad(right[:count].T, ((0, 0), (0, absent)))
