"""What the paper judged by eye, tested: the links of the principal factors to the norms."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from factorscope.arrays import Floats
from factorscope.errors import FactorscopeError
from factorscope.factors.groups import Threshold, extremes
from factorscope.factors.resampling import bootstrap_counts, holm, percentile_interval
from factorscope.randomness import generator
from factorscope.studies.affect.measures import Items, Measures, correlation_p, group_p, measure
from factorscope.studies.affect.norms import FACTORS, FIT, norms_of

THRESHOLDS: list[Threshold] = ["range", "maximum"]
UNRELATED = 0.3  # the bound of the equivalence test
P_VALUES = ["p_spearman", "p_groups", "p_unrelated"]
SQUARES = ["about_factor_1", "about_zero", "about_mean"]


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
    fits, resampled = (table.merge(norms, on=keys) for table in (coordinates, resampled.dropna()))
    if fits.empty:
        raise FactorscopeError(f"No rated item of {dataset} has norms; do the ids match?")
    shape = sign_flips, norms["theme"].max() + 1
    signs = generator(seed, dataset, "flips").choice(np.array([-1.0, 1.0]), shape)

    repeated = fits[fits["varied"].isin(["seed", "split"])]
    tests, shares = [], []
    for block, rows in repeated[repeated["axes"] == "principal"].groupby("dataset", sort=False):
        own = resampled[resampled["dataset"] == block]
        random = generator(seed, block, "themes")
        draws = [
            _resample_themes(items, random) for _, items in _each(own, ["repeat", "draw"], names)
        ]
        estimates = [items for _, items in _each(rows, ["repeat"], names)]
        tests.append(_table(names, _tests(estimates, draws, signs)).assign(dataset=block))
        shares.append(_shares(draws).assign(dataset=block))
    family = pd.concat(tests, ignore_index=True)
    family[[f"{p}_adjusted" for p in P_VALUES]] = holm(family[P_VALUES].to_numpy())
    return {
        "tests": family,
        "shares": pd.concat(shares),
        "variations": _variations(fits, names, signs[:999]),
        "first": repeated[repeated["repeat"] == 0],
    }


def _each(table: pd.DataFrame, keys: list[str], names: list[str]) -> Iterator[tuple[Any, Items]]:
    numbers = (table.filter(columns).to_numpy(float) for columns in (FACTORS, names, SQUARES))
    everything = Items(table["theme"].to_numpy(), *numbers)
    for key, rows in table.groupby(keys).indices.items():
        yield key, everything.take(rows)


def _table(names: list[str], columns: dict[str, Any]) -> pd.DataFrame:
    """A row for each factor and attribute, from arrays of that shape or stacks of them."""
    values = pd.DataFrame({name: np.ravel(column) for name, column in columns.items()})
    index = list(product([1, 2], names)) * (len(values) // (2 * len(names)))
    return pd.DataFrame(index, columns=["factor", "attribute"]).join(values)


def _variations(fits: pd.DataFrame, names: list[str], signs: Floats) -> pd.DataFrame:
    """Every fit under every choice of axes and threshold, with each fit's group tests a family."""
    columns = defaultdict(list)
    for (key, items), threshold in product(_each(fits, [*FIT, "axes"], names), THRESHOLDS):
        high, low = np.transpose([np.sum(extremes(f, threshold), axis=1) for f in items.factors.T])
        found = {
            **dict(zip([*FIT, "axes", "threshold"], (*key, threshold), strict=True)),
            **measure(items, threshold)._asdict(),
            "p_groups": holm(group_p(items, signs, threshold)),
            "high": high[:, None],
            "low": low[:, None],
        }
        for name, value in found.items():
            columns[name].append(np.broadcast_to(value, (2, len(names))))
    return _table(names, columns)


def _resample_themes(items: Items, random: np.random.Generator) -> Items:
    distinct, themes = np.unique(items.themes, return_inverse=True)
    counts = bootstrap_counts(len(distinct), 1, random)[0]
    return items.take(np.repeat(np.arange(len(themes)), counts[themes]))


def _tests(fits: list[Items], draws: list[Items], signs: Floats) -> dict[str, Floats]:
    """Estimates and p-values are medians over the seeds, or over the splits of the raters."""
    estimates = Measures(*np.nanmedian(list(map(measure, fits)), axis=0))
    drawn = Measures(*np.stack(list(map(measure, draws)), axis=1))

    def interval(values: Floats, level: float) -> Floats:
        return np.apply_along_axis(percentile_interval, 0, values, level)

    columns: dict[str, Floats] = {}
    for name, estimate, values in zip(Measures._fields, estimates, drawn, strict=True):
        low, high = interval(values, 0.95)
        columns |= {name: estimate, f"{name}_low": low, f"{name}_high": high}
    columns["spearman_low90"], columns["spearman_high90"] = interval(drawn.spearman, 0.9)
    for name, test in (("p_spearman", correlation_p), ("p_groups", group_p)):
        columns[name] = np.nanmedian([test(items, signs) for items in fits], axis=0)
    # Two one-sided tests: how often a resample lies beyond the nearer bound.
    beyond = [(~(side * drawn.spearman < UNRELATED)).sum(axis=0) for side in (1, -1)]
    columns["p_unrelated"] = (1 + np.maximum(*beyond)) / (1 + len(draws))
    return columns


def _shares(draws: list[Items]) -> pd.DataFrame:
    """The share of the sum of squares that factor 1 accounts for, about zero and about the mean."""
    left, *totals = np.transpose([items.squares.sum(axis=0) for items in draws])
    rows = [
        (name, np.median(1 - left / total), *percentile_interval(1 - left / total))
        for name, total in zip(["with the mean", "about the mean"], totals, strict=True)
    ]
    return pd.DataFrame(rows, columns=["variance", "share", "low", "high"])
