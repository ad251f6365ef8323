"""How alike the rows of a sparse matrix are, and each row's nearest neighbours."""

from collections.abc import Callable
from functools import cache
from typing import Literal, Protocol, runtime_checkable

import numpy as np
from scipy.sparse import csr_array

from factorscope.arrays import Floats, Ints
from factorscope.kernels.neighbours import Rows, paired_products, row_products
from factorscope.models.sparse import centred_rows, parts, quotient, refilled, unit_rows
from factorscope.parallel import batches, thread_map

Measure = Literal["jaccard", "cosine", "centred cosine", "pearson", "msd"]
Candidates = Callable[[Ints], csr_array]
"""For some rows, a matrix with an entry for each other row that is worth comparing with them."""


@runtime_checkable
class Search(Protocol):
    """A way to compare fewer than all pairs; see `factorscope.models.search`."""

    def index(self, vectors: csr_array, seed: int) -> Candidates: ...


class Similarity:
    """With x and y two rows, and sums over the columns that both have rated:

        jaccard           |x ∩ y| / |x ∪ y|, whatever the ratings are
        cosine            Σ xy / (‖x‖‖y‖), with lengths over all ratings: a blank counts as 0
        centred cosine    the cosine once each row's mean is taken from its ratings
        pearson           the correlation, with means and lengths over the shared columns alone
        msd               1 / (1 + the mean of (x − y)²), the default of Surprise

    Rows that share no column, and zero vectors, have a similarity of 0.
    """

    def __init__(self, matrix: csr_array, measure: Measure) -> None:
        if measure == "jaccard":
            matrix = refilled(matrix, np.ones(matrix.nnz))
        if measure in ("centred cosine", "pearson"):
            matrix = centred_rows(matrix)
        self.vectors = matrix if measure in ("jaccard", "msd") else unit_rows(matrix)
        self.measure = measure
        self._sides = self.vectors, self.vectors.T.tocsr()
        self._powers = cache(self._power)

    def of(self, rows: Ints, candidates: csr_array | None = None) -> Floats:
        """The similarity of these rows to every row, or to their candidates and else 0."""

        def shared(x_power: int, y_power: int) -> Floats:
            """Σ xᵃyᵇ over the shared columns."""
            x, (size, width) = self._powers(0, x_power), self.vectors.shape
            if candidates is None:
                return row_products(x, rows, self._powers(1, y_power), size)
            places, others = candidates.nonzero()
            sums, y = np.zeros((len(rows), size)), self._powers(0, y_power)
            sums[places, others] = paired_products(x, rows[places], y, others, width)
            return sums

        xy = shared(1, 1)
        if self.measure in ("cosine", "centred cosine"):
            return xy
        if self.measure == "jaccard":
            sizes = np.diff(self.vectors.indptr)
            return quotient(xy, sizes[rows, None] + sizes - xy)
        n, xx, yy = shared(0, 0), shared(2, 0), shared(0, 2)
        if self.measure == "msd":
            return quotient(n, n + xx - 2 * xy + yy)
        x, y = shared(1, 0), shared(0, 1)
        spread_x, spread_y = n * xx - x**2, n * yy - y**2
        varies = (spread_x > 1e-9 * n * xx) & (spread_y > 1e-9 * n * yy)
        return quotient(n * xy - x * y, np.sqrt(spread_x * spread_y * varies))

    def nearest(
        self, kept: int | None, threads: int | None, candidates: Candidates | None = None
    ) -> tuple[Ints, Floats]:
        """Each row's `kept` most similar other rows and their similarities, best first.

        Only a positive similarity makes a neighbour: slots that are left over hold the row itself,
        with a similarity of 0. A few rows are compared at a time, so no square matrix is built.
        """
        size = self.vectors.shape[0]
        kept = min(kept or size, size)
        neighbours, similarities = np.empty((2, size, kept), np.int32)

        def fill(batch: slice) -> None:
            rows = np.arange(batch.start, batch.stop, dtype=np.int32)
            block = self.of(rows, candidates(rows) if candidates else None).astype(np.float32)
            block[np.arange(len(rows)), rows] = 0
            np.maximum(block, 0, out=block)
            block *= block >= 1e-9  # rounding error must not make a neighbour
            # Positive floats order as their bits do. With the column in the low half of a key,
            # one vectorised sort of integers ranks the similarities and settles their ties.
            keys = block.view(np.int32) * np.int64(-(2**32))
            keys += np.arange(size)
            keys.partition(kept - 1)
            best = np.sort(keys[:, :kept])
            similarities[batch] = -(best >> 32)
            neighbours[batch] = np.where(best < 0, best & 0xFFFFFFFF, rows[:, None])

        thread_map(fill, batches(size, max(1, 2**17 // size)), threads)
        return neighbours, similarities.view(np.float32)

    def _power(self, side: int, power: int) -> Rows:
        matrix = self._sides[side]
        return parts(matrix, matrix.data if power == 1 else matrix.data**power)
