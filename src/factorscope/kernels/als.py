"""One half-sweep of implicit alternating least squares, by conjugate gradients."""

from collections.abc import Callable
from functools import cache

import numpy as np

from factorscope.arrays import Floats, Ints
from factorscope.kernels.compiler import kernel
from factorscope.kernels.simd import LANES, dot, flush_denormals, fma, load, prefetch, store

AHEAD = 4  # ratings between the prefetch of a row and its use
TOLERANCE = 1e-13  # of the squared residual, relative to xᵀDx: all that float32 can give


@cache
def solve_rows(width: int) -> Callable[..., None]:
    """The kernel for rows of `width` columns, which as a constant keeps a row in registers."""

    @kernel
    def solve_rows(
        X: Floats,
        Y: Floats,
        starts: Ints,
        others: Ints,
        weights: Floats,
        targets: Floats,
        diagonal: Floats,
        steps: int,
        stride: float,
    ) -> None:
        """Move each row x toward the solution of (D + Σ w·yyᵀ)x = Σ t·y, summed over its ratings.

        Y is in the eigenbasis of YᵀY, so D = YᵀY + λI is diagonal and costs nothing to invert,
        which makes it a good preconditioner. `diagonal` holds D and 1/D as its two rows.
        The row goes `stride` times as far as the conjugate gradients would take it.
        """
        d, inverse, last = load(diagonal, 0, 0, width), load(diagonal, 1, 0, width), len(others) - 1
        flush_denormals(True)
        for row in range(len(X)):
            x = load(X, row, 0, width)
            residual = -1 * d * x
            for n in range(starts[row], starts[row + 1]):
                for column in range(0, width, LANES):
                    prefetch(Y, others[min(n + AHEAD, last)], column)
                y = load(Y, others[n], 0, width)
                residual = fma(targets[n] - weights[n] * dot(y, x), y, residual)
            direction = inverse * residual
            size = dot(residual, direction)
            for _ in range(steps):
                if size <= np.float32(TOLERANCE) * dot(x, d * x) + np.float32(1e-30):
                    break
                image = d * direction
                for n in range(starts[row], starts[row + 1]):
                    y = load(Y, others[n], 0, width)
                    image = fma(weights[n] * dot(y, direction), y, image)
                length = size / dot(direction, image)
                x, residual = fma(length, direction, x), fma(-length, image, residual)
                preconditioned = inverse * residual
                size, size_before = dot(residual, preconditioned), size
                direction = fma(size / size_before, direction, preconditioned)
            store(X, row, 0, fma(stride, x, (1 - stride) * load(X, row, 0, width)))
        flush_denormals(False)

    return solve_rows
