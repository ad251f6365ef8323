"""How two factors go with the attributes: every measure is an array of factors x attributes."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from factorscope.arrays import Floats, Ints, Mask
from factorscope.factors.groups import Threshold, extremes
from factorscope.factors.resampling import sign_flip_p


class Items(NamedTuple):
    """The items of one fit, a row each."""

    themes: Ints
    factors: Floats
    norms: Floats
    squares: Floats

    def take(self, rows: Ints | Mask) -> "Items":
        return Items(self.themes[rows], self.factors[rows], self.norms[rows], self.squares[rows])


class Measures(NamedTuple):
    spearman: Floats
    median_difference: Floats
    """The median of the high group Gj.1 less that of the low group Gj.2."""
    cliffs_delta: Floats
    """P(high > low) − P(high < low), for one item from each group."""


def measure(items: Items, threshold: Threshold = "range") -> Measures:
    """NaN where a group is empty or an attribute constant."""
    medians, deltas = np.full((2, items.factors.shape[1], items.norms.shape[1]), np.nan)
    for j, high, low in _groups(items, threshold):
        above, below = items.norms[high], items.norms[low]
        medians[j] = np.median(above, axis=0) - np.median(below, axis=0)
        deltas[j] = 2 * _ranks(np.vstack([above, below]))[: len(above)].mean(axis=0) / len(below)
    x, y = _ranks(items.factors), _ranks(items.norms)
    with np.errstate(invalid="ignore"):
        spearman = x.T @ y / np.outer(np.linalg.norm(x, axis=0), np.linalg.norm(y, axis=0))
    return Measures(spearman, medians, deltas)


def correlation_p(items: Items, signs: Floats) -> Floats:
    """Spearman's test, flipping whole themes."""
    y = _ranks(items.norms)
    return np.stack(
        [sign_flip_p(x[:, None] * y, items.themes, signs) for x in _ranks(items.factors).T]
    )


def group_p(items: Items, signs: Floats, threshold: Threshold = "range") -> Floats:
    """The rank-sum test between the high and the low group, flipping whole themes."""
    p = np.full((items.factors.shape[1], items.norms.shape[1]), np.nan)
    for j, high, low in _groups(items, threshold):
        (p[j],) = correlation_p(items._replace(factors=high[:, None] * 1.0).take(high | low), signs)
    return p


def _groups(items: Items, threshold: Threshold) -> Iterator[tuple[int, Mask, Mask]]:
    for j, factor in enumerate(items.factors.T):
        high, low = extremes(factor, threshold)
        if high.any() and low.any():
            yield j, high, low


def _ranks(columns: Floats) -> Floats:
    """Ranks about their mean, ties averaged: half of the values below, less half of those above."""
    ranks = [
        in_order.searchsorted(column, "left") + in_order.searchsorted(column, "right")
        for column, in_order in zip(columns.T, np.sort(columns.T), strict=True)
    ]
    return (np.column_stack(ranks) - len(columns)) / 2
