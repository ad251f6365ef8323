"""Resampling that respects themes: pictures of one theme are not independent."""

import numpy as np

from factorscope.arrays import Floats, Ints
from factorscope.evaluation.evidence import Interval


def bootstrap_counts(size: int, draws: int, random: np.random.Generator) -> Ints:
    """How often each of `size` things is picked in each resample: draws x size."""
    return random.multinomial(size, np.full(size, 1 / size), draws)


def percentile_interval(draws: Floats, level: float = 0.95) -> Interval:
    """The central `level` of the draws; none, if over a tenth of them were undefined."""
    defined = draws[~np.isnan(draws)]
    if len(defined) <= 0.9 * len(draws):
        return Interval(np.nan, np.nan)
    return Interval(*map(float, np.quantile(defined, [(1 - level) / 2, (1 + level) / 2])))


def sign_flip_p(terms: Floats, themes: Ints, signs: Floats) -> Floats:
    """Two-sided p-values for columns of item terms that sum to zero when there is no link.

    Terms are summed within each theme, and `signs` (flips x themes) flips whole themes.
    """
    sums = np.zeros((signs.shape[1], terms.shape[1]))
    np.add.at(sums, themes, terms)
    as_large = np.abs(signs @ sums) >= np.abs(sums.sum(axis=0)) * (1 - 1e-9)
    return (1 + as_large.sum(axis=0)) / (1 + len(signs))


def holm(p: Floats) -> Floats:
    """Holm's correction with all the given tests as one family; NaN is no test.

    statsmodels' version runs the garbage collector, which costs 50 ms a family.
    """
    order = np.argsort(p, axis=None)[: np.count_nonzero(~np.isnan(p))]
    adjusted = p.copy()
    adjusted.flat[order] = np.maximum.accumulate(p.flat[order] * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1)
