"""One data set's results with intervals over users and splits, and the evidence for H1 to H9."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from factorscope.evaluation.evidence import Evidence, Interval
from factorscope.factors.resampling import bootstrap_counts, percentile_interval
from factorscope.randomness import generator
from factorscope.studies.implicit import names

KEY = ["model", "factors", "measure", "x"]
Key = tuple[str, int, str, float]


def run(
    by_user: pd.DataFrame,
    coverage: pd.DataFrame,
    dataset: str,
    main_factors: int,
    resamples: int,
    seed: int,
) -> dict[str, object]:
    draws = resample(by_user, resamples, generator(seed, dataset, "intervals"))
    intervals = [percentile_interval(row[1:]) for row in draws.to_numpy()]
    results = pd.DataFrame(intervals, draws.index).assign(value=draws[0]).reset_index()
    covered = 100 * coverage.groupby(["model", "factors"], sort=False)["coverage"].mean()
    covered = covered.rename("value").reset_index().assign(measure="coverage", x=0.0)
    contrasts = _Contrasts(dataset, draws)
    evidence = list(_evidence(contrasts, main_factors))
    return {
        "results": pd.concat([results, covered]).assign(dataset=dataset),
        "comparisons": pd.DataFrame(contrasts.rows),
        "evidence": evidence,
    }


def resample(by_user: pd.DataFrame, resamples: int, random: np.random.Generator) -> pd.DataFrame:
    """Each measure in percent: column 0 as observed, the others with users and splits resampled.

    A measure is Σ total / Σ weight within a split, averaged over the splits. A user has the same
    weight in every split and for every model, so differences between rows are paired.
    """
    groups = by_user.groupby(KEY, sort=False)
    keys, index = groups.ngroup().to_numpy(), groups.size().index
    (users, user_ids), (splits, split_ids) = (
        by_user[c].factorize(sort=True) for c in ("user", "split")
    )
    user_counts, split_counts = (
        np.vstack([np.ones(len(ids)), bootstrap_counts(len(ids), resamples, random)]).T
        for ids in (user_ids, split_ids)
    )
    shape, places = (
        (len(index) * len(split_ids), len(user_ids)),
        (keys * len(split_ids) + splits, users),
    )
    totals, weights = (
        (csr_array((by_user[column].to_numpy(), places), shape) @ user_counts).reshape(
            len(index), len(split_ids), -1
        )
        for column in ("total", "weight")
    )
    counted = split_counts * (weights > 0)
    with np.errstate(invalid="ignore"):
        means = np.nansum(counted * totals / weights, axis=1) / counted.sum(axis=1)
    return pd.DataFrame(100 * means, index)


@dataclass
class _Contrasts:
    """Paired differences, each of which is also written down for the table of comparisons."""

    dataset: str
    draws: pd.DataFrame
    rows: list[dict[str, object]] = field(default_factory=list)

    def value(self, key: Key) -> float:
        return float(self.draws[0][key])

    def excess(self, claim: str, more: Key, less: Key) -> Interval:
        difference = (self.draws.T[more] - self.draws.T[less]).to_numpy()
        interval = percentile_interval(difference[1:])
        labels = {"measure": more[2], "first": _label(more), "second": _label(less)}
        numbers = {"difference": difference[0], **interval._asdict()}
        self.rows.append({"dataset": self.dataset, "claim": claim, **labels, **numbers})
        return interval

    def falling(
        self, claim: str, keys: list[Key], shown: list[Key] | None = None, note: str = ""
    ) -> Evidence:
        """The evidence that each of these is greater than the next."""
        gains = [self.excess(claim, *pair) for pair in pairwise(keys)]
        return Evidence(
            claim, self.dataset, list(map(self.value, shown or keys)), {"gain": gains}, note
        )


def _label(key: Key) -> str:
    model, factors, measure, x = key
    return (
        f"bin {x:g}"
        if measure.startswith("by_")
        else f"{model}, f = {factors}"
        if factors
        else model
    )


def _evidence(c: _Contrasts, f: int) -> Iterator[Evidence]:
    def ranks(model: str, factors: int = 0) -> Key:
        return model, factors, "percentile_rank", 0

    def top(model: str, factors: int = 0) -> Key:
        return model, factors, "in_top", 1

    random, popular, near = map(ranks, (names.RANDOM, names.POPULARITY, names.NEIGHBOURHOOD))
    full, index = ranks(names.FULL, f), c.draws.index
    around_half = percentile_interval(c.draws.T[random].to_numpy()[1:])
    yield Evidence("H1", c.dataset, [c.value(random)], {"rank": [around_half]})
    yield c.falling("H2", [random, popular], [popular])
    yield c.falling("H3", [popular, near], [near])
    gains = [c.excess("H4", other, full) for other in (popular, near)]
    yield Evidence("H4", c.dataset, [c.value(full)], {"gain": gains})
    sizes = sorted({factors for model, factors, *_ in index if model == names.FULL})
    note = f"At f = {', '.join(map(str, sizes))}, with λ tuned at f = {f}; every step must help."
    yield c.falling("H5", [ranks(names.FULL, size) for size in sizes], note=note)
    yield c.falling("H6", [ranks(names.RAW, f), ranks(names.BINARY, f), full])
    yield c.falling("H7", [top(names.FULL, f), top(names.NEIGHBOURHOOD), top(names.POPULARITY)])
    if (repeats := top(names.REPEATS, f)) in index:
        yield c.falling("H8", [repeats, top(names.FULL, f)], [repeats])

    items, users = (
        sorted(key for key in index if key[2] == by) for by in ("by_popularity", "by_activity")
    )
    others = [c.value(key) for key in users[1:]]
    yield Evidence(
        "H9",
        c.dataset,
        [c.value(items[0]), c.value(items[-1]), c.value(users[0]), min(others), max(others)],
        {
            "popularity": [c.excess("H9", items[0], items[-1])],
            "activity": [c.excess("H9", users[0], users[-1])],
        },
        "The least and the most popular items; the least active users, and the range of the rest.",
    )
