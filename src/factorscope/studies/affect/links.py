"""What the paper judged by eye, tested: the links of the principal factors to the norms."""

from collections.abc import Iterator
from itertools import product

import numpy as np
import pandas as pd
from statsmodels.stats.multitest import multipletests

from factorscope.arrays import Floats
from factorscope.errors import FactorscopeError
from factorscope.factors.groups import Threshold, extremes
from factorscope.factors.resampling import bootstrap_counts, percentile_interval
from factorscope.randomness import generator
from factorscope.studies.affect.measures import Measures, correlation_p, group_p, measure
from factorscope.studies.affect.norms import FACTORS, FIT, norms_of

THRESHOLDS: list[Threshold] = ["range", "maximum"]
UNRELATED = 0.3  # the bound of the equivalence test
P_VALUES = ["p_spearman", "p_groups", "p_unrelated"]


def run(
    coordinates: pd.DataFrame,
    resampled: pd.DataFrame,
    felt: pd.DataFrame,
    attributes: pd.DataFrame,
    dataset: str,
    sign_flips: int,
    seed: int,
) -> dict[str, pd.DataFrame]:
    norms = norms_of(felt if len(felt) else attributes, dataset)
    keys = [name for name in ("item", "repeat") if name in norms]
    names = list(norms.columns.drop([*keys, "theme"]))
    fits, resampled = (table.merge(norms, on=keys) for table in (coordinates, resampled))
    if fits.empty:
        raise FactorscopeError(f"No rated item of {dataset} has norms; do the ids match?")
    shape = sign_flips, norms["theme"].max() + 1
    signs = generator(seed, dataset, "flips").choice([-1.0, 1.0], shape)

    variations = pd.concat(_variations(fits, names, signs[:999]))
    chosen = fits[(fits["axes"] == "principal") & fits["varied"].isin(["seed", "split"])]
    tests, shares = [], []
    for block, rows in chosen.groupby("dataset", sort=False):
        draws = list(_resample_themes(resampled[resampled["dataset"] == block], seed, block))
        tests.append(_tests(rows, draws, names, signs).assign(dataset=block))
        shares.append(_shares(draws).assign(dataset=block))
    family = pd.concat(tests, ignore_index=True)
    family[[f"{p}_adjusted" for p in P_VALUES]] = holm(family[P_VALUES].to_numpy())
    first = fits[fits["varied"].isin(["seed", "split"]) & (fits["repeat"] == 0)]
    return {"tests": family, "shares": pd.concat(shares), "variations": variations, "first": first}


def holm(p: Floats) -> Floats:
    """Holm's correction with all the given tests as one family; NaN is no test."""
    adjusted, tested = p.copy(), ~np.isnan(p)
    if tested.any():
        adjusted[tested] = multipletests(p[tested], method="holm")[1]
    return adjusted


def _arrays(rows: pd.DataFrame, names: list[str]) -> tuple[Floats, Floats]:
    return rows[FACTORS].to_numpy(), rows[names].to_numpy(float)


def _by_factor_and_attribute(names: list[str], **columns: Floats) -> pd.DataFrame:
    index = pd.DataFrame(product([1, 2], names), columns=["factor", "attribute"])
    return index.assign(**{name: values.ravel() for name, values in columns.items()})


def _variations(fits: pd.DataFrame, names: list[str], signs: Floats) -> Iterator[pd.DataFrame]:
    """Every fit under every choice of axes and threshold, with each fit's group tests a family."""
    for key, rows in fits.groupby([*FIT, "axes"], sort=False):
        factors, norms = _arrays(rows, names)
        for threshold in THRESHOLDS:
            sizes = np.array([np.sum(extremes(factor, threshold), axis=1) for factor in factors.T])
            yield _by_factor_and_attribute(
                names,
                **measure(factors, norms, threshold)._asdict(),
                p_groups=holm(group_p(factors, norms, rows["theme"].to_numpy(), signs, threshold)),
                high=sizes[:, 0].repeat(len(names)),
                low=sizes[:, 1].repeat(len(names)),
            ).assign(**dict(zip([*FIT, "axes"], key, strict=True)), threshold=threshold)


def _resample_themes(resampled: pd.DataFrame, seed: int, block: object) -> Iterator[pd.DataFrame]:
    """Each resample of the raters, with its themes resampled too."""
    random = generator(seed, block, "themes")
    for _, rows in resampled.dropna().select_dtypes("number").groupby(["repeat", "draw"]):
        distinct, themes = np.unique(rows["theme"], return_inverse=True)
        counts = bootstrap_counts(len(distinct), 1, random)[0]
        yield rows.take(np.repeat(np.arange(len(rows)), counts[themes]))


def _tests(
    fits: pd.DataFrame, draws: list[pd.DataFrame], names: list[str], signs: Floats
) -> pd.DataFrame:
    """Estimates and p-values are medians over the seeds, or over the splits of the raters."""
    estimates, p_values = [], []
    for _, rows in fits.groupby("repeat"):
        arrays, themes = _arrays(rows, names), rows["theme"].to_numpy()
        estimates.append(measure(*arrays))
        p_values.append([test(*arrays, themes, signs) for test in (correlation_p, group_p)])
    drawn = Measures(*np.stack([measure(*_arrays(rows, names)) for rows in draws], axis=1))

    def interval(values: Floats, level: float) -> Floats:
        return np.apply_along_axis(percentile_interval, 0, values, level)

    columns: dict[str, Floats] = {}
    for name, estimate in zip(Measures._fields, np.nanmedian(estimates, axis=0), strict=True):
        low, high = interval(getattr(drawn, name), 0.95)
        columns |= {name: estimate, f"{name}_low": low, f"{name}_high": high}
    columns["spearman_low90"], columns["spearman_high90"] = interval(drawn.spearman, 0.9)
    columns["p_spearman"], columns["p_groups"] = np.nanmedian(p_values, axis=0)
    # Two one-sided tests: how often a resample lies beyond the nearer bound.
    beyond = [(~(side * drawn.spearman < UNRELATED)).sum(axis=0) for side in (1, -1)]
    columns["p_unrelated"] = (1 + np.maximum(*beyond)) / (1 + len(draws))
    return _by_factor_and_attribute(names, **columns)


def _shares(draws: list[pd.DataFrame]) -> pd.DataFrame:
    """The share of the sum of squares that factor 1 accounts for, about zero and about the mean."""
    columns = ["about_factor_1", "about_zero", "about_mean"]
    left, *totals = np.transpose([rows[columns].to_numpy().sum(axis=0) for rows in draws])
    rows = [
        (name, np.median(1 - left / total), *percentile_interval(1 - left / total))
        for name, total in zip(["with the mean", "about the mean"], totals, strict=True)
    ]
    return pd.DataFrame(rows, columns=["variance", "share", "low", "high"])
