"""The groups of items at the two ends of an axis, after Tkalčič et al."""

from typing import Literal

import numpy as np

from factorscope.arrays import Floats, Mask

Threshold = Literal["range", "maximum"]
HIGH, LOW = 0.7, 0.3


def cuts(values: Floats, threshold: Threshold = "range") -> tuple[float, float]:
    """The paper's "70% and 30% of the maximum", counted from the minimum or from zero."""
    origin, top = float(values.min()) if threshold == "range" else 0.0, float(values.max())
    return origin + HIGH * (top - origin), origin + LOW * (top - origin)


def extremes(values: Floats, threshold: Threshold = "range") -> tuple[Mask, Mask]:
    """The items above the upper cut, and those below the lower one."""
    upper, lower = cuts(values, threshold)
    return values > upper, values < lower


def box(values: Floats) -> dict[str, float]:
    """A box plot's numbers; whiskers end at the last value within 1.5 box lengths of the box."""
    values = values[~np.isnan(values)]
    names = "whisker_low", "q1", "median", "q3", "whisker_high"
    if not len(values):
        return {"n": 0} | dict.fromkeys(names, np.nan)
    q1, median, q3 = np.quantile(values, [0.25, 0.5, 0.75])
    inside = values[(values >= q1 - 1.5 * (q3 - q1)) & (values <= q3 + 1.5 * (q3 - q1))]
    numbers = min(inside.min(), q1), q1, median, q3, max(inside.max(), q3)
    return {"n": len(values)} | dict(zip(names, map(float, numbers), strict=True))
