"""How two factors go with the attributes: every measure is an array of factors x attributes."""

from typing import NamedTuple

import numpy as np
from scipy.stats import rankdata

from factorscope.arrays import Floats, Ints
from factorscope.factors.groups import Threshold, extremes
from factorscope.factors.resampling import sign_flip_p


class Measures(NamedTuple):
    spearman: Floats
    median_difference: Floats
    """The median of the high group Gj.1 less that of the low group Gj.2."""
    cliffs_delta: Floats
    """P(high > low) − P(high < low), for one item from each group."""


def measure(factors: Floats, norms: Floats, threshold: Threshold = "range") -> Measures:
    """NaN where a group is empty or an attribute constant."""
    medians, deltas = np.full((2, factors.shape[1], norms.shape[1]), np.nan)
    for j, factor in enumerate(factors.T):
        high, low = (norms[group] for group in extremes(factor, threshold))
        if len(high) and len(low):
            medians[j] = np.median(high, axis=0) - np.median(low, axis=0)
            deltas[j] = (
                2 * _centred_ranks(np.vstack([high, low]))[: len(high)].mean(axis=0) / len(low)
            )
    x, y = _centred_ranks(factors), _centred_ranks(norms)
    with np.errstate(invalid="ignore"):
        spearman = x.T @ y / np.outer(np.linalg.norm(x, axis=0), np.linalg.norm(y, axis=0))
    return Measures(spearman, medians, deltas)


def correlation_p(factors: Floats, norms: Floats, themes: Ints, signs: Floats) -> Floats:
    """Spearman's test, flipping whole themes."""
    ranks = _centred_ranks(norms)
    return np.stack(
        [sign_flip_p(x[:, None] * ranks, themes, signs) for x in _centred_ranks(factors).T]
    )


def group_p(
    factors: Floats, norms: Floats, themes: Ints, signs: Floats, threshold: Threshold = "range"
) -> Floats:
    """The rank-sum test between the high and the low group, flipping whole themes."""
    p = np.full((factors.shape[1], norms.shape[1]), np.nan)
    for j, factor in enumerate(factors.T):
        high, low = extremes(factor, threshold)
        if high.any() and low.any():
            either = high | low
            p[j] = correlation_p(high[either, None] * 1.0, norms[either], themes[either], signs)[0]
    return p


def _centred_ranks(columns: Floats) -> Floats:
    return rankdata(columns, axis=0) - (len(columns) + 1) / 2
