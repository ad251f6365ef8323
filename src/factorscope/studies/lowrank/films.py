"""On real ratings: the two ways of learning, mean normalisation, and related films."""

from typing import Any

import pandas as pd

from factorscope.data.ratings import Ratings
from factorscope.data.splits import holdout
from factorscope.evaluation.compare import clustered_mean, leaderboard, predictions
from factorscope.evaluation.evidence import Evidence, Interval
from factorscope.evaluation.variety import label_vectors
from factorscope.models.base import Model
from factorscope.models.baselines import ItemMean
from factorscope.models.lowrank import AlternatingLowRank, SimultaneousLowRank
from factorscope.models.regression import ContentRegression
from factorscope.studies.lowrank.race import race

BANDS = {"1-9": 9, "10-49": 49, "50-149": 149, "150 or more": float("inf")}


def run(
    ratings: Ratings,
    films: pd.DataFrame,
    dataset: str,
    factors: int,
    regularization: float,
    iterations: list[int],
    starts: int,
    related: int,
    seed: int,
    threads: int,
) -> dict[str, Any]:
    items = films.set_index("item").reindex(ratings.item_ids)
    common: dict[str, Any] = {
        "factors": factors,
        "regularization": regularization,
        "threads": threads,
    }
    costs, same_cost = race(ratings, dataset, iterations, starts, seed, **common)
    models: dict[str, Model] = {
        "item mean": ItemMean(),
        "content, on genres": ContentRegression(features=items["genres"].str.get_dummies("|")),
        "alternating, not normalised": AlternatingLowRank(normalize=False, seed=seed, **common),
        "alternating": AlternatingLowRank(seed=seed, **common),
        "simultaneous": SimultaneousLowRank(seed=seed, **common),
    }
    nearest = AlternatingLowRank(seed=seed, **common).fit(ratings).related(items.index, related)
    counts = pd.Series(ratings.item_counts, ratings.item_ids)
    overlap = _genre_overlap(nearest, items["genres"], counts)
    overall = overlap.iloc[0]
    checks = {"overlap_less_chance": [Interval(overall["low"], overall["high"])]}
    note = f"The genre overlap of a film with its {related} nearest, and with any other film."
    near = Evidence("N7", dataset, [overall["neighbours"], overall["chance"]], checks, note)
    shown = nearest[nearest["item"].isin(counts.nlargest(6).index) & (nearest["rank"] <= 4)]
    titles = {column: shown[column].map(items["title"]) for column in ("item", "related")}
    return {
        "costs": costs,
        "errors": leaderboard(predictions(models, holdout(ratings, 0.2, seed))),
        "genre_overlap": overlap,
        "related_films": pd.DataFrame(titles | {"distance": -shown["score"]}),
        "evidence": [same_cost, near],
    }


def _genre_overlap(related: pd.DataFrame, genres: pd.Series, counts: pd.Series) -> pd.DataFrame:
    """For all films, then by their number of ratings. Films recur on both sides of the pairs."""
    vectors = label_vectors(genres)
    own, other = (vectors.loc[related[side]].to_numpy() for side in ("item", "related"))
    pairs = related.assign(
        neighbours=(own * other).sum(axis=1),
        chance=(own * (vectors.sum().to_numpy() - own)).sum(axis=1) / (len(vectors) - 1),
    )
    band = pd.cut(pairs["item"].map(counts), [0, *BANDS.values()], labels=list(BANDS))
    rows = []
    for name, part in [("any", pairs), *pairs.groupby(band)]:
        excess = (part["neighbours"] - part["chance"]).to_numpy()
        interval = clustered_mean(excess, [part["item"], part["related"]])
        rows.append(
            (name, part["item"].nunique(), *part[["neighbours", "chance"]].mean(), *interval)
        )
    return pd.DataFrame(
        rows, columns=["ratings", "films", "neighbours", "chance", "excess", "low", "high"]
    )
