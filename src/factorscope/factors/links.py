"""Correlations of attributes with average liking and with the axes, and their tests.

Four things make a plain correlation test report links that are not there, and each has a remedy:

- Raters who stretch the scale differently create an axis that only repeats average liking. So an
  axis is tested after the controls: liking and popularity.
- Liking is measured with error, so controlling it leaves part of it behind. That part is
  estimated and subtracted, as in errors-in-variables regression.
- The raters are a sample too, and items differ in how well they are placed. The variance of
  Fisher's z allows for both.
- Items of one theme are not independent. With themes, a link must also pass a test that flips the
  sign of whole themes.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from scipy.special import ndtr, ndtri, stdtrit

from factorscope.arrays import Floats, Ints
from factorscope.factors.correlation import Controls, Correlation, echoes, fisher_z, unit
from factorscope.factors.resampling import holm
from factorscope.factors.taste import Block
from factorscope.parallel import batches

ALPHA = 0.05
POWER = 0.8
SIGN_FLIPS = 1999


@dataclass(frozen=True)
class Links:
    """Arrays of (1 + axes) x attributes. Row 0 is average liking, which has no controls."""

    r: Floats
    low: Floats
    high: Floats
    r_controlled: Floats
    # Unadjusted p-values of the link without and with the controls.
    p_plain: Floats
    p: Floats
    # The part of the controlled r that is not tested; 0 for explicit ratings.
    borrowed: Floats
    # The standard error of the controlled Fisher z, and its degrees of freedom.
    error: Floats
    freedom: int
    # With themes: each link's studentised sum, and the largest of them under each flip of signs.
    theme_statistics: Floats | None
    theme_maxima: Floats | None


def measure(
    block: Block,
    rows: Ints,
    values: Floats,
    themes: Ints | None,
    implicit: bool,
    random: np.random.Generator,
) -> Links:
    """Link the attributes that are known for the block's items at `rows`, one column of `values`
    each. `themes` are those of the same items."""
    values = unit(values)
    liking, errors, axes = block.liking[rows], block.liking_errors[rows], block.coordinates[rows]
    members = None if themes is None else _membership(themes)
    freedom = max((len(rows) if members is None else members.shape[0]) - 1, 1)
    # For implicit feedback, liking is popularity already.
    controls = Controls(liking, errors, axes, None if implicit else np.log(block.counts[rows]))
    plain = [Correlation.plain(target, values) for target in np.vstack([liking, axes.T])]
    tested = plain[:1] + controls.correlations(axes, values)

    r, r_tested = np.array([link.r for link in plain]), np.array([link.r for link in tested])
    raters = _rater_variance(liking[:, None] + errors, unit(axes), block.turns, values)
    spread = np.sqrt(raters + [link.variance(members) for link in plain])
    margin = stdtrit(freedom, 1 - ALPHA / 2) * spread

    # With other raters, part of a strong link would leak into the neighbouring axes. So only an
    # attribute's strongest axis is tested as it stands; the others must outweigh that leak.
    if len(r) > 1:
        raters[1 + np.abs(r[1:]).argmax(axis=0), np.arange(r.shape[1])] = 0
    p_plain = _p(r, raters + [link.variance() for link in plain])
    # A link worth detecting would be its attribute's strongest, so no leak counts against it.
    of_controls = np.array([link.rater_variance for link in tested])
    error = of_controls + [link.variance(members) for link in tested]
    error[0] += raters[0]
    raters += of_controls
    statistics = maxima = None
    if members is not None:
        sums = np.hstack([members @ link.scores() for link in tested])
        statistics, maxima = _flip_themes(sums, (raters * (1 - r_tested**2) ** 2).ravel(), random)
    # Counts mix popularity with taste, so no control removes it wholly. An axis that echoes it
    # can borrow this much from an attribute's link to popularity, and only the excess is tested.
    borrowed = np.outer(echoes(liking, axes), np.abs(r[0])) if implicit else np.zeros_like(r)
    excess = np.maximum(np.abs(r_tested) - borrowed, 0)
    return Links(
        r=r,
        low=np.tanh(fisher_z(r) - margin),
        high=np.tanh(fisher_z(r) + margin),
        r_controlled=np.array([link.r_reported for link in tested]),
        # A link that appears, or changes sign, only under the controls was made by them.
        p_plain=np.where(r * r_tested > 0, p_plain, 1),
        p=_p(excess, raters + [link.variance() for link in tested]),
        borrowed=borrowed,
        error=np.sqrt(error),
        freedom=freedom,
        theme_statistics=statistics,
        theme_maxima=maxima,
    )


def adjust(family: list[Links]) -> tuple[Floats, Floats]:
    """For every link of the family: its adjusted p, and the |r| that had 80% power.

    Holm's method corrects the z tests; max-T corrects the tests by theme.
    """
    p = np.concatenate([links.p.ravel() for links in family])
    adjusted = np.maximum(holm(p), np.concatenate([links.p_plain.ravel() for links in family]))
    if maxima := [links.theme_maxima for links in family if links.theme_maxima is not None]:
        null = np.sort(np.max(maxima, axis=0))
        seen = np.hstack([np.asarray(links.theme_statistics) for links in family])
        as_large = len(null) - np.searchsorted(null, seen - 1e-9)
        adjusted = np.maximum(adjusted, (1 + as_large) / (1 + len(null)))
    detectable = [
        (stdtrit(links.freedom, 1 - ALPHA / 2 / len(p)) + ndtri(POWER)) * links.error.ravel()
        for links in family
    ]
    borrowed = np.concatenate([links.borrowed.ravel() for links in family])
    return adjusted, np.minimum(np.tanh(np.concatenate(detectable)) + borrowed, 1)


def _p(r: Floats, variance: Floats) -> Floats:
    return 2 * ndtr(-np.abs(fisher_z(r)) / np.sqrt(variance))


def _rater_variance(likings: Floats, axes: Floats, turns: Floats, values: Floats) -> Floats:
    """The variance of each plain link's z over the resamples of raters."""
    lengths = np.sqrt(np.sum(turns * (axes.T @ axes @ turns), axis=1)) + 1e-300
    turned = turns.mT @ (axes.T @ values) / lengths[:, :, None]
    shifted = unit(likings).T @ values
    return fisher_z(np.concatenate([shifted[:, None], turned], axis=1)).var(axis=0, ddof=1)


def _membership(themes: Ints) -> csr_array:
    """The themes x items matrix that sums within themes."""
    codes = np.unique(themes, return_inverse=True)[1]
    return csr_array((np.ones(len(codes)), (codes, np.arange(len(codes)))))


def _flip_themes(
    sums: Floats, rater_variance: Floats, random: np.random.Generator
) -> tuple[Floats, Floats]:
    """T = |Σ_g s_g| / √(Σ_g s_g² + rater variance) for each column of the themes' sums s_g, and
    the largest T under each random flip of their signs. The raters join in as normal noise."""
    scale = np.sqrt(np.sum(sums**2, axis=0) + rater_variance) + 1e-300
    maxima = []
    for batch in batches(SIGN_FLIPS, 250):
        flips = batch.stop - batch.start
        null = (2.0 * random.integers(0, 2, (flips, len(sums)), np.int8) - 1) @ sums
        null += random.standard_normal(null.shape) * np.sqrt(rater_variance)
        maxima.append(np.max(np.abs(null) / scale, axis=1))
    return np.abs(sums.sum(axis=0)) / scale, np.concatenate(maxima)
