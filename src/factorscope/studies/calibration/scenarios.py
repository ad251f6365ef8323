"""Simulated studies in which the truth is known, each with a trap for the obvious procedure."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from factorscope.arrays import Floats
from factorscope.data.ratings import Ratings
from factorscope.data.simulate import from_matrix
from factorscope.studies.calibration.settings import Scenario

ATTRIBUTES = 3
# The share of each item trait's variance that its theme decides.
THEME_SHARE = 0.5


@dataclass(frozen=True)
class Study:
    """Ratings with two tables of attributes. None in `unrelated` has to do with taste. `planted`
    is the same, but for its attribute `a1`, which correlates with the first true axis."""

    ratings: Ratings
    unrelated: pd.DataFrame
    planted: pd.DataFrame


def draw(scenario: Scenario, effect: float, random: np.random.Generator) -> Study:
    """One study. `effect` is the planted correlation, in the population of items."""
    items = scenario.items * scenario.blocks
    themes = np.arange(items) % scenario.themes if scenario.themes else np.arange(items)

    def traits(count: int) -> Floats:
        shared, own = random.standard_normal((2, count, items))
        return np.sqrt(THEME_SHARE) * shared[:, themes] + np.sqrt(1 - THEME_SHARE) * own

    (appeal, fame), styles, other = traits(2), traits(2), traits(ATTRIBUTES)
    tastes = random.standard_normal((scenario.users * scenario.blocks, len(scenario.axes)))
    taste = (tastes * scenario.axes) @ styles[: len(scenario.axes)]
    if scenario.implicit:
        matrix = _interactions(scenario, appeal, taste, random)
    else:
        matrix = _ratings(scenario, appeal, fame, taste, random)
    own_block = np.kron(np.eye(scenario.blocks), np.ones((scenario.users, scenario.items)))
    matrix[own_block == 0] = np.nan
    ratings, rated = from_matrix(matrix), ~np.isnan(matrix).all(axis=0)

    def table(values: Floats) -> pd.DataFrame:
        # The last attributes become tags on about one item in twenty.
        is_tag = np.arange(ATTRIBUTES) >= ATTRIBUTES - scenario.rare_tags
        columns = {
            f"a{k + 1}": v > 1.645 if is_tag[k] else v for k, v in enumerate(values[:, rated])
        }
        columns |= {"theme": themes[rated]} if scenario.themes else {}
        return pd.DataFrame(columns, ratings.item_ids)

    tie = scenario.tie
    unrelated = tie * appeal + np.sqrt(1 - tie**2) * other
    linked = tie * appeal + effect * styles[0] + np.sqrt(1 - tie**2 - effect**2) * other[0]
    return Study(ratings, table(unrelated), table(np.vstack([linked, unrelated[1:]])))


def _ratings(
    scenario: Scenario, appeal: Floats, fame: Floats, taste: Floats, random: np.random.Generator
) -> Floats:
    """r = 3 + the rater's level + the rater's stretch × the item's appeal + taste + noise, rounded
    to the five points of the scale."""
    level, stretch, activity = random.standard_normal((3, len(taste), 1))
    liking = 3 + 0.3 * level + (1 + scenario.stretch * stretch) * 0.6 * appeal + taste
    matrix = np.clip(np.rint(liking + 0.6 * random.standard_normal(taste.shape)), 1, 5)
    chance = np.ones(taste.shape)
    if scenario.long_tail:
        # Well-liked items are also rated more often.
        chance = np.exp(0.7 * activity + 0.5 * appeal + 0.7 * fame)
    return np.where(
        random.random(taste.shape) < scenario.density * chance / chance.mean(), matrix, np.nan
    )


def _interactions(
    scenario: Scenario, appeal: Floats, taste: Floats, random: np.random.Generator
) -> Floats:
    """Poisson counts: log rate = the user's activity + stretch × the item's appeal + taste."""
    activity, stretch = random.standard_normal((2, len(taste), 1))
    rate = np.exp(0.7 * activity + (1 + scenario.stretch * stretch) * appeal + taste)
    counts = random.poisson(scenario.density * rate / rate.mean())
    return np.where(counts > 0, counts, np.nan)
