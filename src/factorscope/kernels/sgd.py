"""Stochastic gradient descent on r ≈ p_u·q_i, and the order in which it visits the ratings."""

from collections.abc import Callable
from functools import cache

import numpy as np

from factorscope.arrays import Floats, Ints
from factorscope.kernels.compiler import kernel
from factorscope.kernels.simd import (
    LANES,
    flush_denormals,
    fma,
    load,
    prefetch,
    products,
    store,
    total,
)

RUN = 256  # users whose ratings are shuffled together: their rows stay in the cache
AHEAD = 8  # ratings between the prefetch of an item's row and its use


@cache
def descend(width: int) -> Callable[..., int]:
    """The kernel for rows of `width` columns, which as a constant keeps a row in registers."""
    rest = width - LANES
    # Two wide rows and their updates would not fit in the registers, so they go a line at a time.
    part = rest if 0 < rest <= 8 * LANES else LANES

    @kernel
    def descend(
        P: Floats, Q: Floats, users: Ints, items: Ints, values: Floats, schedule: Floats
    ) -> int:
        """For each rating in turn, e = r − p·q;  p ← γe·q + (1 − γλ)p;  q ← γe·p + (1 − γλ)q.

        `schedule` has four rows an epoch: γ and 1 − γλ for p, then for q, for each of the first
        LANES columns. Biases, and the constant 1 that faces each, are among those; any further
        columns step like the last of them. Returns the number of epochs whose errors were finite.
        """
        sound, squares, last = 0, np.float32(0), len(values) - 1
        flush_denormals(True)
        for epoch in range(len(schedule)):
            steps = schedule[epoch]
            p_rate, p_keep = load(steps, 0, 0, LANES), load(steps, 1, 0, LANES)
            q_rate, q_keep = load(steps, 2, 0, LANES), load(steps, 3, 0, LANES)
            rate, keep = steps[0, -1], steps[1, -1]
            for n in range(len(values)):
                upcoming = items[np.uint64(min(n + AHEAD, last))]
                for column in range(0, width, LANES):
                    prefetch(Q, upcoming, column)
                u, i = users[n], items[n]
                p, q = load(P, u, 0, LANES), load(Q, i, 0, LANES)
                p_rest, q_rest = load(P, u, LANES, rest), load(Q, i, LANES, rest)
                error = values[n] - total(fma(p, q, products(p_rest, q_rest)))
                store(P, u, 0, fma(error, p_rate * q, p_keep * p))
                store(Q, i, 0, fma(error, q_rate * p, q_keep * q))
                for column in range(LANES, width, part):
                    p_part, q_part = load(P, u, column, part), load(Q, i, column, part)
                    store(P, u, column, fma(rate * error, q_part, keep * p_part))
                    store(Q, i, column, fma(rate * error, p_part, keep * q_part))
                squares += error * error
            if not np.isfinite(squares):
                break
            sound += 1
        flush_denormals(False)
        return sound

    return descend


@kernel
def visiting_order(
    starts: Ints, items: Ints, user_band: Ints, item_band: Ints, bands: int, uniform: Floats
) -> tuple[Ints, Ints]:
    """The rows, grouped by tile and shuffled within each run of users, and where each tile begins.

    Tile `a * bands + b` holds the ratings by the users of band a for the items of band b.
    `uniform` has one random number in [0, 1) for each rating.
    """
    bounds = np.zeros(bands * bands + 1, np.int64)
    for user in range(len(user_band)):
        for row in range(starts[user], starts[user + 1]):
            bounds[user_band[user] * bands + item_band[items[row]] + 1] += 1
    for tile in range(bands * bands):
        bounds[tile + 1] += bounds[tile]

    order = np.empty(len(items), np.int32)
    end, run_start = bounds.copy(), bounds.copy()
    for user in range(len(user_band)):
        if user % RUN == 0:
            run_start = end.copy()
        for row in range(starts[user], starts[user + 1]):
            # Fisher-Yates, inside out: the row takes a random place, whose holder moves to the end.
            tile = user_band[user] * bands + item_band[items[row]]
            place = run_start[tile] + int(uniform[row] * (end[tile] - run_start[tile] + 1))
            order[end[tile]] = order[place]
            order[place] = row
            end[tile] += 1
    return order, bounds
