"""The best few of many scores, without sorting them all."""

import numpy as np

from factorscope.arrays import Floats, Ints
from factorscope.kernels.compiler import kernel

CHUNK = 128
LONG_LIST = 200  # insertion costs n², and from here on sorting is quicker


@kernel
def strike_seen(scores: Floats, users: Ints, starts: Ints, items: Ints) -> None:
    """In row r, set the scores of the items that `users[r]` has rated to minus infinity."""
    for row in range(len(users)):
        for n in range(starts[users[row]], starts[users[row] + 1]):
            scores[row, items[n]] = -np.inf


def top_scores(scores: Floats, n: int) -> tuple[Ints, Floats]:
    """Each row's n highest scores and their columns, best first; of equals, the first column.

    Minus infinity is no candidate: where a row runs out of them, the column is -1.
    """
    if n <= LONG_LIST:
        return _insert_best(scores, n)
    columns = np.argsort(-scores, axis=1, kind="stable")[:, :n]
    best = np.take_along_axis(scores, columns, axis=1)
    return np.where(best > -np.inf, columns, -1), best


@kernel
def _insert_best(scores: Floats, n: int) -> tuple[Ints, Floats]:
    columns = np.full((len(scores), n), -1, np.int32)
    best = np.full((len(scores), n), -np.inf, scores.dtype)
    for row in range(len(scores)):
        for start in range(0, scores.shape[1], CHUNK):
            # Most chunks hold nothing better than the list's last entry, and counting vectorises.
            chunk, least, better = scores[row, start : start + CHUNK], best[row, n - 1], np.int32(0)
            for k in range(len(chunk)):
                better = np.int32(better + (chunk[k] > least))
            for k in range(len(chunk) if better else 0):
                if chunk[k] > best[row, n - 1]:
                    place = n - 1
                    while place > 0 and best[row, place - 1] < chunk[k]:
                        best[row, place] = best[row, place - 1]
                        columns[row, place] = columns[row, place - 1]
                        place -= 1
                    best[row, place], columns[row, place] = chunk[k], start + k
    return columns, best
