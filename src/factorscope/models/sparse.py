"""Sparse matrices in which a stored zero is a rating, and must stay."""

import numpy as np
from scipy.sparse import csr_array

from factorscope.arrays import Floats, Ints


def parts(matrix: csr_array, values: Floats | None = None) -> tuple[Ints, Ints, Floats]:
    """A matrix as kernels take it, with the same types always, so that each compiles once."""
    return (
        np.asarray(matrix.indptr, np.int32),
        np.asarray(matrix.indices, np.int32),
        np.asarray(matrix.data if values is None else values, np.float64),
    )


def refilled(matrix: csr_array, values: Floats) -> csr_array:
    """The same entries with other values."""
    return csr_array((values, matrix.indices, matrix.indptr), matrix.shape)


def per_entry(matrix: csr_array, by_row: Floats) -> Floats:
    """A value for each row, repeated for each of the row's entries."""
    return np.repeat(by_row, np.diff(matrix.indptr))


def centred_rows(matrix: csr_array) -> csr_array:
    """Each entry less the mean of its row's entries."""
    means = quotient(matrix.sum(axis=1), np.diff(matrix.indptr))
    centred = matrix.data - per_entry(matrix, means)
    # What rounding leaves of a constant row would otherwise be given a direction.
    return refilled(matrix, np.where(np.abs(centred) > 1e-12 * np.abs(matrix.data), centred, 0))


def unit_rows(matrix: csr_array) -> csr_array:
    """Rows of length 1, whose products are cosines. A zero row stays zero."""
    lengths = np.sqrt(refilled(matrix, matrix.data**2).sum(axis=1))
    return refilled(matrix, matrix.data * per_entry(matrix, quotient(1.0, lengths)))


def quotient(above: Floats | float, below: Floats | Ints) -> Floats:
    """`above / below`, and 0 where `below` is 0."""
    return np.divide(above, below, out=np.zeros(below.shape), where=below != 0)
