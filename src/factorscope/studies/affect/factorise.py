"""The two main factors of each block: over seeds, over draws of the paper's size, and over
resampled raters. The norms play no part here, except that DENS's raters must be halved."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from factorscope.arrays import Floats
from factorscope.data.ratings import Ratings
from factorscope.data.splits import named_blocks
from factorscope.factors.axes import centred_axes, principal_axes, toward, toward_longer_tail
from factorscope.parallel import thread_map
from factorscope.randomness import derive_seed, generator
from factorscope.studies.affect.model import paper_model
from factorscope.studies.affect.norms import AFFECT, FACTORS, FIT
from factorscope.studies.affect.raters import resample_raters

PAPER_USERS, PAPER_ITEMS = 52, 70
LEAST_RATERS = 10


class Sample(NamedTuple):
    """The ratings of one fit, and its key: the columns `FIT` of every table."""

    ratings: Ratings
    dataset: str
    varied: str
    repeat: int


def run(
    table: pd.DataFrame,
    dataset: str,
    epochs: int,
    training: dict[str, float | None],
    repeats: dict[str, int],
    seed: int,
    threads: int,
) -> dict[str, pd.DataFrame]:
    ratings = Ratings.from_frame(table)
    if felt_by_raters := set(AFFECT) <= set(table):
        samples = list(_halves(ratings, dataset, repeats["splits"], seed))
    else:
        blocks = named_blocks(ratings, dataset).items()
        samples = [s for name, block in blocks for s in _samples(block, name, repeats, seed)]

    def factorise(sample: Sample) -> tuple[pd.DataFrame, pd.DataFrame]:
        rows, key = sample.ratings, dict(zip(FIT, sample[1:], strict=True))
        own_seed = derive_seed(seed, *key.values())
        model = paper_model(2, epochs, training, own_seed).fit(rows)
        principal = principal_axes(model.P, model.Q)[0]
        axes = {
            "raw": model.Q,
            "principal": _oriented(principal, rows),
            "centred": _oriented(centred_axes(principal), rows),
        }
        resampled = pd.DataFrame()
        if felt_by_raters or sample[2:] == ("seed", 0):
            draws = -(-repeats["resamples"] // (len(samples) if felt_by_raters else 1))
            resampled = resample_raters(model, axes["principal"], draws).assign(**key)
        if sample.repeat == 0 and sample.varied != "draw":
            funk = paper_model(2, epochs, {**training, "training": "funk"}, own_seed).fit(rows)
            axes["funk"] = _oriented(funk.Q, rows)
        items = {"item": rows.item_ids, "item_mean": rows.item_means}
        frames = [
            pd.DataFrame(Q, columns=FACTORS, dtype=float).assign(**key, axes=name, **items)
            for name, Q in axes.items()
        ]
        return pd.concat(frames), resampled

    coordinates, resampled = zip(*thread_map(factorise, samples, threads), strict=True)
    felt = [_felt_by_others(table, sample) for sample in samples if felt_by_raters]
    return {
        "coordinates": pd.concat(coordinates),
        "resampled": pd.concat(frame for frame in resampled if len(frame)),
        "felt": pd.concat(felt) if felt else pd.DataFrame(),
    }


def _oriented(coordinates: Floats, ratings: Ratings) -> Floats:
    """Factor 1 points toward higher mean ratings, and factor 2 toward its longer tail."""
    first, second = coordinates.T
    return np.column_stack([toward(first, ratings.item_means), toward_longer_tail(second)])


def _samples(block: Ratings, name: str, repeats: dict[str, int], seed: int) -> Iterator[Sample]:
    for repeat in range(repeats["seeds"]):
        yield Sample(block, name, "seed", repeat)
    # An item on which a hundred people agree exactly is likely an artefact, and it moves the cuts.
    spread = np.bincount(block.items, np.abs(block.values - block.item_means[block.items]))
    if (unanimous := (spread == 0) & (block.item_counts >= 100)).any():
        yield Sample(block.subset(~unanimous[block.items]), name, "no unanimous items", 0)
    full = len(block) == block.n_users * block.n_items
    if full and block.n_users > PAPER_USERS and block.n_items > PAPER_ITEMS:
        for repeat in range(repeats["draws"]):
            random = generator(seed, name, "draw", repeat)
            users = random.permutation(block.n_users) < PAPER_USERS
            items = random.permutation(block.n_items) < PAPER_ITEMS
            yield Sample(
                block.subset(users[block.users] & items[block.items]), name, "draw", repeat
            )


def _halves(ratings: Ratings, name: str, splits: int, seed: int) -> Iterator[Sample]:
    """Random halves of the raters, so that liking and norms never come from the same people."""
    well_rated = ratings.item_counts[ratings.items] >= LEAST_RATERS
    for repeat in range(splits):
        half = generator(seed, name, "half", repeat).permutation(ratings.n_users) % 2 == 0
        yield Sample(ratings.subset(well_rated & half[ratings.users]), name, "split", repeat)


def _felt_by_others(table: pd.DataFrame, sample: Sample) -> pd.DataFrame:
    others = table[~table["user"].isin(sample.ratings.user_ids)].astype({"item": "str"})
    return others.groupby("item")[AFFECT].mean().reset_index().assign(repeat=sample.repeat)
