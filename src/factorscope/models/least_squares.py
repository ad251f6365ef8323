"""Regress each row of a sparse matrix on the features of the columns that it has rated."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from factorscope.arrays import Floats
from factorscope.kernels.least_squares import normal_equations
from factorscope.kernels.simd import aligned
from factorscope.parallel import Mapper, batches


def for_each_system(
    Y: csr_array, X: Floats, solve: Callable[[slice, Floats, Floats], None], map_: Mapper
) -> None:
    """Call `solve(rows, XᵀX, Xᵀy)` for batches of the rows of Y. X comes from `aligned`."""
    values = np.asarray(Y.data, np.float32)

    def build(rows: slice) -> None:
        solve(rows, *normal_equations(Y.indptr[rows.start : rows.stop + 1], Y.indices, values, X))

    list(map_(build, batches(Y.shape[0], max(1, 2**17 // X.shape[1] ** 2))))


def ridge(Y: csr_array, X: Floats, penalties: Floats, map_: Mapper = map) -> Floats:
    """θ = (XᵀX + Λ)⁻¹Xᵀy for each row y. `penalties` is broadcast to rows x features."""
    size = X.shape[1]
    features, coefficients = aligned(*X.shape), np.empty((Y.shape[0], size))
    features[:, :size] = X
    diagonals = np.broadcast_to(penalties, coefficients.shape)

    def solve(rows: slice, grams: Floats, moments: Floats) -> None:
        systems = grams[:, :size, :size].astype(np.float64)
        systems[:, range(size), range(size)] += diagonals[rows]
        coefficients[rows] = np.linalg.solve(systems, moments[:, :size, None])[..., 0]

    for_each_system(Y, features, solve, map_)
    return coefficients
