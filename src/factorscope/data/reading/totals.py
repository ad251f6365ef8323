"""Totals that their name does not give away, such as 'Overall liking', found by their values."""

import numpy as np

from factorscope.arrays import Floats, Ints


def find_total(lines: Ints, across: Ints, values: Floats) -> int | None:
    """The first or last line of a sheet, if its cells are the means or sums of the other lines.

    Each value lies on one of the `lines` (rows or columns), at the position `across`.
    """
    rated = ~np.isnan(values)
    if not rated.any():
        return None
    lines, across, values = lines[rated], across[rated], values[rated]
    for line in (int(lines.max()), int(lines.min())):
        own, size = lines == line, int(across.max()) + 1
        others, at, cells = across[~own], across[own], values[own]
        counts = np.bincount(others, minlength=size)[at]
        sums = np.bincount(others, values[~own], size)[at]
        squares = np.bincount(others, values[~own] ** 2, size)[at]
        # Where the others all agree, or in a few places, a real rater may equal their mean.
        if (counts * squares > sums**2 + 1e-9).sum() < 4:
            continue
        # A mean may be rounded to one decimal, which is close only if the scale is far wider.
        slack = min(0.051, float(np.ptp(values)) / 50)
        for total in (sums / np.maximum(counts, 1), sums):
            if np.abs(cells - total).max() <= slack:
                return line
    return None
