"""Where test items stand in users' lists, by counting: nothing is sorted."""

import numpy as np

from factorscope.arrays import Floats, Ints
from factorscope.kernels.compiler import kernel


@kernel
def positions(scores: Floats, rows: Ints, items: Ints) -> tuple[Ints, Ints]:
    """For each (row, item): how many of the row's scores are higher, and how many others equal."""
    higher, tied = np.empty(len(rows), np.int32), np.empty(len(rows), np.int32)
    for n in range(len(rows)):
        row = scores[rows[n]]
        own, above, level = row[items[n]], np.int32(0), np.int32(0)
        for k in range(len(row)):
            # Numba would widen the counts to 64 bits, and halve the vectors.
            above = np.int32(above + (row[k] > own))
            level = np.int32(level + (row[k] == own))
        higher[n], tied[n] = above, level - 1
    return higher, tied
