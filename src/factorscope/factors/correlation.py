"""Plain and partial correlations of one target with many attributes, and their variances."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.linalg import orth
from scipy.sparse import csr_array

from factorscope.arrays import Floats

ITEMS_A_KNOT = 75
MAX_KNOTS = 4
# Where liking is mostly error, a full correction for that error would divide by nearly nothing.
MAX_ERROR_SHARE = 0.5


@dataclass(frozen=True)
class Correlation:
    """r = Σ_i (x_i·a_i − bias_i), for a target x and each attribute a, centred and of length 1."""

    target: Floats
    attributes: Floats
    controls: int
    # The share of each item in the bias, and each attribute's whole bias.
    bias_shares: Floats
    bias: Floats
    # Of Fisher's z, from the raters behind the controls.
    rater_variance: Floats
    # The textbook coefficient, which anyone can recompute.
    r_reported: Floats

    @classmethod
    def plain(cls, target: Floats, attributes: Floats) -> Correlation:
        target, none = unit(target), np.zeros(attributes.shape[1])
        return cls(target, attributes, 0, np.zeros(len(target)), none, none, target @ attributes)

    @property
    def r(self) -> Floats:
        return np.clip(self.target @ self.attributes - self.bias, -1, 1)

    def scores(self) -> Floats:
        """Each item's term of r."""
        return self.target[:, None] * self.attributes - np.outer(self.bias_shares, self.bias)

    def variance(self, members: csr_array | None = None) -> Floats:
        """The variance of Fisher's z over samples of items, or of the themes in `members`.

        It is 1 / (n − 3 − controls), raised by as much as the sandwich estimate of the slope's
        variance exceeds the classical one. The sandwich alone would be too small for a rare tag
        whose few items happen to agree; the classical one is too small when they are spread wide.
        """
        n = len(self.target)
        residuals = self.target[:, None] - self.attributes * (self.target @ self.attributes)
        scores, leverage = self.attributes * residuals, self.attributes**2
        if members is not None:
            scores, leverage = members @ scores, members @ leverage
        sandwich = np.sum(scores**2 / np.maximum(1 - leverage, 1e-6), axis=0)
        classical = np.maximum(np.sum(residuals**2, axis=0), 1e-12) / (n - 1)
        return np.maximum(sandwich / classical, 1) / max(n - 3 - self.controls, 1)


class Controls:
    """Average liking, which has a known error, and the terms that are taken as exact: the log of
    the number of ratings and, given enough items, linear splines in both."""

    def __init__(
        self, liking: Floats, errors: Floats, axes: Floats, popularity: Floats | None
    ) -> None:
        line = np.column_stack([np.ones(len(liking)), unit(liking)])
        terms = [line[:, :1], _without(orth(line), _bends(liking))]
        if popularity is not None:
            terms += [unit(popularity)[:, None], _bends(popularity)]
        self.exact = orth(np.hstack(terms), rcond=1e-8)
        # Column 0 is liking as measured; the others are as other raters might have made it.
        versions = _without(self.exact, np.column_stack([liking, liking[:, None] + errors]))
        self.lengths = np.maximum(np.sum(versions**2, axis=0), 1e-300)
        self.liking = versions * (np.ptp(versions[:, 0]) > 1e-9 * np.abs(liking).max())
        # An error that all items share along an axis is no noise: the rater variance covers it.
        own = _without(orth(np.column_stack([self.exact, line[:, 1], unit(axes)])), errors)
        self.noise = np.mean(own**2, axis=1)
        self.noise *= min(1, MAX_ERROR_SHARE * self.lengths[0] / (self.noise.sum() + 1e-300))

    def correlations(self, targets: Floats, attributes: Floats) -> list[Correlation]:
        """Each target's partial correlation with the attributes.

        With l for liking and v_i for its error variance, the slope of x on true liking is
        β_x = x·l / (l·l − Σv). The residuals of x and a then share the error, which adds
        β_x·β_a·v_i to each item's product: that is the bias.
        """
        x, a = _without(self.exact, unit(targets)), _without(self.exact, attributes)
        x_l, a_l = self.liking.T @ x, self.liking.T @ a
        lengths, noise = self.lengths[:, None], self.noise.sum()
        # The textbook partial correlations: versions of liking x targets x attributes.
        x_left = _root(np.sum(x**2, axis=0) - x_l**2 / lengths)
        a_left = _root(np.sum(a**2, axis=0) - a_l**2 / lengths)
        covariances = x.T @ a - x_l[:, :, None] * (a_l / lengths)[:, None]
        partial = covariances / (x_left[:, :, None] * a_left[:, None])
        raters = fisher_z(partial[1:]).var(axis=0, ddof=1)

        true_length = self.lengths[0] - noise
        x_slopes, a_slopes = x_l[0] / true_length, a_l[0] / true_length
        x, a = (
            x - np.outer(self.liking[:, 0], x_slopes),
            a - np.outer(self.liking[:, 0], a_slopes),
        )
        x_norms, a_norms = _root(np.sum(x**2, axis=0)), _root(np.sum(a**2, axis=0))
        bias = noise * np.outer(x_slopes / x_norms, a_slopes / a_norms)
        x, a, shares = x / x_norms, a / a_norms, self.noise / (noise + 1e-300)
        count = self.exact.shape[1]
        return [
            Correlation(x[:, k], a, count, shares, bias[k], raters[k], partial[0, k])
            for k in range(x.shape[1])
        ]


def echoes(popularity: Floats, axes: Floats) -> Floats:
    """0 for popularity itself, then each axis's multiple correlation with popularity and the
    squares of the earlier axes. Such an arch sets niche items against mainstream ones."""
    terms = unit(np.column_stack([popularity, axes**2]))
    fits = (orth(terms[:, : k + 1]).T @ axis for k, axis in enumerate(unit(axes).T))
    return np.array([0, *map(np.linalg.norm, fits)])


def fisher_z(r: Floats) -> Floats:
    return np.arctanh(np.clip(r, -1 + 1e-12, 1 - 1e-12))


def unit(values: Floats) -> Floats:
    """Columns centred and of length 1, so that their products are correlations. Constant ones
    become 0."""
    values = values / np.maximum(np.abs(values).max(axis=0), 1e-300)
    centred = values - values.mean(axis=0)
    lengths = np.linalg.norm(centred, axis=0)
    return centred / np.where(lengths > 1e-11, lengths, np.inf)


def _root(squares: Floats) -> Floats:
    """The length of what the controls left of a unit vector; infinite if they left nothing, so
    that its correlations are 0."""
    return np.sqrt(np.where(squares > 1e-12, squares, np.inf))


def _without(basis: Floats, values: Floats) -> Floats:
    return values - basis @ (basis.T @ values)


def _bends(values: Floats) -> Floats:
    """max(x − knot, 0) for knots at evenly spaced quantiles."""
    count = min(len(values) // ITEMS_A_KNOT, MAX_KNOTS)
    values = unit(values)
    knots = np.quantile(values, np.arange(1, count + 1) / (count + 1))
    return unit(np.maximum(values[:, None] - knots, 0))
