"""The step that puts each procedure through many simulated studies of one scenario."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.special import stdtr

from factorscope.arrays import Floats
from factorscope.data.ratings import Ratings
from factorscope.factors.correlation import unit
from factorscope.factors.interpret import link_axes
from factorscope.factors.links import ALPHA
from factorscope.factors.resampling import holm
from factorscope.factors.taste import find_axes
from factorscope.models.als import ImplicitALS
from factorscope.models.sgd import SGDFactorization
from factorscope.randomness import derive_seed, generator
from factorscope.studies.calibration.scenarios import ATTRIBUTES, Study, draw
from factorscope.studies.calibration.settings import Scenario

Outcomes = dict[tuple[str, str], bool]


def run(
    name: str, scenario: Scenario, draws: int, effect: float, seed: int
) -> dict[str, pd.DataFrame]:
    """In how many draws each procedure had a false finding, and found the planted link."""
    counts: Counter[tuple[str, str]] = Counter()
    for number in range(draws):
        study = draw(scenario, effect, generator(seed, "calibration", name, number))
        own_seed = derive_seed(seed, "procedure", name, number)
        outcomes = obvious(study, scenario, own_seed) | ours(study, scenario, own_seed)
        counts.update({key: int(happened) for key, happened in outcomes.items()})
    rows = [
        (name, scenario.label, procedure, measure, count, draws)
        for (procedure, measure), count in counts.items()
        if scenario.axes or measure != "power"
    ]
    columns = ["scenario", "label", "procedure", "measure", "count", "draws"]
    return {"counts": pd.DataFrame(rows, columns=columns)}


def ours(study: Study, scenario: Scenario, seed: int) -> Outcomes:
    """The two stages of `interpret` with its defaults; both tables share the first."""
    taste = find_axes(study.ratings, seed, scenario.implicit, threads=1)
    group = "theme" if scenario.themes else None
    unrelated, planted = (
        link_axes(taste, table, group).findings for table in (study.unrelated, study.planted)
    )
    # Where the attributes are tied to average liking, that link is a true one.
    false = unrelated["significant"] & ((unrelated["axis"] != "mean") | (scenario.tie == 0))
    found = planted["significant"] & (planted["axis"] != "mean") & (planted["attribute"] == "a1")
    return {("factorscope", "false findings"): false.any(), ("factorscope", "power"): found.any()}


def obvious(study: Study, scenario: Scenario, seed: int) -> Outcomes:
    """Fit, correlate each factor with each attribute, and report what has p ≤ 0.05: either as it
    comes, or after Holm's correction within each fit."""
    fits = list(_item_factors(study.ratings, scenario, seed))
    unrelated, planted = (
        [_p_values(factors, table.iloc[:, :ATTRIBUTES].to_numpy(float)) for factors in fits]
        for table in (study.unrelated, study.planted)
    )
    outcomes = {}
    for procedure, correct in ("obvious", np.asarray), ("obvious with Holm", holm):
        outcomes[procedure, "false findings"] = any(correct(p).min() <= ALPHA for p in unrelated)
        outcomes[procedure, "power"] = any(correct(p)[:, 0].min() <= ALPHA for p in planted)
    return outcomes


def _item_factors(ratings: Ratings, scenario: Scenario, seed: int) -> Iterator[Floats]:
    for factors in scenario.factors:
        for attempt in range(scenario.seeds):
            own_seed = derive_seed(seed, attempt)
            model = (
                ImplicitALS(factors=factors, seed=own_seed, threads=1)
                if scenario.implicit
                else SGDFactorization(
                    factors=factors, biases=scenario.biases, seed=own_seed, threads=1
                )
            )
            yield model.fit(ratings).item_factors.to_numpy(float)


def _p_values(factors: Floats, attributes: Floats) -> Floats:
    """Pearson's test for each factor and attribute."""
    r, freedom = unit(factors).T @ unit(attributes), len(factors) - 2
    return 2 * stdtr(freedom, -np.abs(r) * np.sqrt(freedom / (1 - r**2)))
