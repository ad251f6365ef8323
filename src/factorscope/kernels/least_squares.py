"""One small least-squares problem for each row of a sparse matrix."""

import numpy as np

from factorscope.arrays import Floats, Ints
from factorscope.kernels.compiler import kernel
from factorscope.kernels.simd import LANES, fma, full, load, store


@kernel
def normal_equations(
    starts: Ints, columns: Ints, values: Floats, X: Floats
) -> tuple[Floats, Floats]:
    """XᵀX and Xᵀy for each row y, over the columns that it has rated. X comes from `aligned`."""
    rows, width = len(starts) - 1, X.shape[1]
    grams, moments = (
        np.empty((rows * width, width), np.float32),
        np.empty((rows, width), np.float32),
    )
    for row in range(rows):
        for a in range(0, width, 8):
            for b in range(0, width, LANES):
                # A tile of eight lines stays in registers, and no sum waits for another.
                g0 = g1 = g2 = g3 = g4 = g5 = g6 = g7 = moment = full(0, LANES)
                for n in range(np.uint64(starts[row]), np.uint64(starts[row + 1])):
                    j, at = np.uint32(columns[n]), np.uint32(a)
                    x = load(X, j, b, LANES)
                    g0, g1 = fma(X[j, at], x, g0), fma(X[j, at + 1], x, g1)
                    g2, g3 = fma(X[j, at + 2], x, g2), fma(X[j, at + 3], x, g3)
                    g4, g5 = fma(X[j, at + 4], x, g4), fma(X[j, at + 5], x, g5)
                    g6, g7 = fma(X[j, at + 6], x, g6), fma(X[j, at + 7], x, g7)
                    moment = fma(values[n], x, moment)
                for line, sums in enumerate((g0, g1, g2, g3, g4, g5, g6, g7)):
                    store(grams, row * width + a + line, b, sums)
                store(moments, row, b, moment)
    return grams.reshape(rows, width, width), moments


@kernel
def nonnegative_steps(
    grams: Floats, moments: Floats, penalties: Floats, W: Floats, factors: int, passes: int
) -> None:
    """Move each row w of W toward the minimum of ½wᵀ(G + λI)w − mᵀw under w ≥ 0.

    Each step sets one coordinate to its best value, so the cost never rises.
    """
    width = W.shape[1]
    lines, slopes = grams.reshape(-1, width), -moments
    # Rows are the inner loop, since the steps of one row must wait for each other.
    for first in range(0, len(W), 8):
        for step in range(-factors, passes * factors):
            k = step % factors
            for row in range(first, min(first + 8, len(W))):
                change = W[row, k]  # the pass before the first builds the slopes Gw − m
                if step >= 0:
                    curvature = lines[row * width + k, k] + penalties[row]
                    slope = slopes[row, k] + penalties[row] * W[row, k]
                    change = max(-W[row, k], -slope / curvature) if curvature > 0 else -W[row, k]
                    W[row, k] += change
                for b in range(0, width, LANES):
                    line = load(lines, row * width + k, b, LANES)
                    store(slopes, row, b, fma(change, line, load(slopes, row, b, LANES)))
