"""Stage one of interpretation: each block's average liking and axes of taste, from ratings alone.

It never sees an attribute, so no choice made here (how many axes, which way they point) can lean
toward a finding.
"""

from __future__ import annotations

import io
import json
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from factorscope.arrays import Floats, Ints
from factorscope.data.ratings import Ratings
from factorscope.errors import FactorscopeError
from factorscope.factors.axes import toward_longer_tail
from factorscope.factors.spectrum import InteractionSpectrum, RatingSpectrum, Spectrum
from factorscope.parallel import Mapper, workers
from factorscope.randomness import generator

MIN_RATERS = MIN_ITEMS = 10
# One or two ratings say next to nothing about a rater's taste once the rater's own level is gone.
MIN_RATINGS_A_RATER = 3
MAX_BLOCKS = 20
MAX_AXES = 8
# Data without taste beat the strongest of 19 scrambled copies one time in 20.
SCRAMBLES = 19
HALVINGS = 4
RATER_RESAMPLES = 50
# Two axes are near-equal when resampling the raters turns this share of one into the other.
PLANE_MIXING = 0.15


@dataclass(frozen=True)
class Block:
    """The items of one interpreted block. It holds nothing about single raters."""

    number: int
    items: pd.Index
    counts: Ints
    liking: Floats
    # items x resamples: how `liking` shifts with other raters.
    liking_errors: Floats
    # items x kept axes, in standard deviations.
    coordinates: Floats
    # resamples x axes x axes: with other raters, the axes would be `coordinates @ turns[b]`.
    turns: Floats


@dataclass(frozen=True)
class Taste:
    """What `find_axes` found: a row for every block, a row for every axis examined, the items of
    the interpreted blocks, and the ids of all rated items."""

    blocks: pd.DataFrame
    axes: pd.DataFrame
    interpreted: list[Block]
    rated_items: pd.Index
    implicit: bool
    seed: int

    def to_bytes(self) -> bytes:
        """The content of one .npz file, without pickles."""
        arrays = {
            f"{block.number}.{name}": getattr(block, name)
            for block in self.interpreted
            for name in _ARRAYS
        }
        description = {
            "blocks": self.blocks.to_dict("list"),
            "axes": self.axes.to_dict("list"),
            "items": [(block.number, list(block.items)) for block in self.interpreted],
            "rated_items": list(self.rated_items),
            "implicit": self.implicit,
            "seed": self.seed,
        }
        np.savez(file := io.BytesIO(), description=np.bytes_(json.dumps(description)), **arrays)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, content: bytes) -> Taste:
        with np.load(io.BytesIO(content)) as file:
            saved = json.loads(file["description"].item())
            interpreted = [
                Block(number, pd.Index(items), *(file[f"{number}.{name}"] for name in _ARRAYS))
                for number, items in saved["items"]
            ]
        tables = pd.DataFrame(saved["blocks"]), pd.DataFrame(saved["axes"])
        rated = pd.Index(saved["rated_items"])
        return cls(*tables, interpreted, rated, saved["implicit"], saved["seed"])


_ARRAYS = ("counts", "liking", "liking_errors", "coordinates", "turns")
_AXIS_COLUMNS = ("block", "axis", "strength", "threshold", "kept", "stability", "plane")


def find_axes(
    ratings: Ratings, seed: int = 0, implicit: bool = False, threads: int | None = None
) -> Taste:
    """Find the axes of taste in each block of raters and items that is large enough.

    Blocks count from 1 in the order of `Ratings.block_labels`. Implicit feedback counts as
    "met" where the value is positive.
    """
    _check(ratings, implicit)
    labels = ratings.block_labels()
    blocks = _block_sizes(ratings, labels)
    large = np.flatnonzero((blocks["raters"] >= MIN_RATERS) & (blocks["items"] >= MIN_ITEMS))
    large = large[np.argsort(-blocks["ratings"][large], kind="stable")]
    too_small = f"fewer than {MIN_RATERS} raters or {MIN_ITEMS} items"
    reasons = np.full(len(blocks["block"]), too_small, object)
    reasons[large[MAX_BLOCKS:]] = f"not among the {MAX_BLOCKS} largest blocks"
    used = np.zeros((len(reasons), 4), int)
    usable = ratings.values > 0 if implicit else True
    interpreted, axes = [], []
    with workers(threads if len(ratings) > 50_000 else 1) as map_:
        for label in np.sort(large[:MAX_BLOCKS]).tolist():
            core = _core(ratings.subset((labels == label) & usable))
            if core is None:
                reasons[label] = f"fewer than {MIN_ITEMS} items with {MIN_RATERS} raters each"
                continue
            spectrum = (InteractionSpectrum if implicit else RatingSpectrum)(core.matrix())
            block, rows = _examine(spectrum, label + 1, core.item_ids, seed, map_)
            interpreted.append(block)
            axes += rows
            reasons[label] = ""
            used[label] = core.n_users, core.n_items, len(core), block.coordinates.shape[1]
    names = ("raters_used", "items_used", "ratings_used", "axes_kept")
    blocks |= {"interpreted": reasons == "", "reason": reasons.tolist()}
    blocks |= dict(zip(names, used.T, strict=True))
    tables = pd.DataFrame(blocks), pd.DataFrame(axes, columns=_AXIS_COLUMNS)
    return Taste(*tables, interpreted, ratings.item_ids, implicit, seed)


def _check(ratings: Ratings, implicit: bool) -> None:
    if ratings.n_users == 1:
        raise FactorscopeError(
            f"Factor analysis needs more users (found 1): at least {MIN_RATERS} who rated the "
            "same items. Check that the user column is the right one."
        )
    low, high = ratings.scale
    if low == high and not implicit:
        raise FactorscopeError(
            f"Every rating is {low:g}, so there is nothing to factorise. If the rows record "
            "clicks, plays or purchases, treat them as implicit feedback."
        )


def _block_sizes(ratings: Ratings, labels: Ints) -> dict[str, Any]:
    of_item = np.empty(ratings.n_items, labels.dtype)
    of_item[ratings.items] = labels
    return {
        "block": np.arange(labels.max() + 1) + 1,
        "raters": np.bincount(labels[ratings.starts[:-1]]),
        "items": np.bincount(of_item),
        "ratings": np.bincount(labels),
    }


def _core(ratings: Ratings) -> Ratings | None:
    """The largest connected part in which every item and every rater has enough ratings."""
    while min(ratings.n_users - MIN_RATERS, ratings.n_items - MIN_ITEMS) >= 0:
        keep = (ratings.item_counts >= MIN_RATERS)[ratings.items]
        keep &= (ratings.user_counts >= MIN_RATINGS_A_RATER)[ratings.users]
        if keep.all():
            labels = ratings.block_labels()
            if not labels.any():
                return ratings
            keep = labels == np.bincount(labels).argmax()
        ratings = ratings.subset(keep)
    return None


def _examine(
    spectrum: Spectrum, number: int, items: pd.Index, seed: int, map_: Mapper
) -> tuple[Block, list[tuple[Any, ...]]]:
    """Keep the axes that are stronger than chance (parallel analysis), and see how firm they are.

    An axis's strength is its share of the sum of squares of M.
    """
    random = generator(seed, "axes", number)
    values, vectors = spectrum.axes(MAX_AXES, random)
    scrambles = (generator(seed, "scramble", number, k) for k in range(SCRAMBLES))
    threshold = max(map_(spectrum.chance, scrambles))
    kept = int(np.sum(values > threshold * (1 + 1e-6)))

    placed = spectrum.coordinates(vectors[:, :kept])
    placed = (placed - placed.mean(axis=0)) / placed.std(axis=0)
    coordinates = toward_longer_tail(placed)
    signs = np.sign(np.sum(coordinates * placed, axis=0))
    turns = _turns(spectrum.normalised @ (vectors[:, :kept] * signs), random)
    multipliers = random.standard_normal((spectrum.matrix.shape[0], RATER_RESAMPLES))
    errors = spectrum.liking_errors(multipliers)
    block = Block(
        number, items, spectrum.item_counts, spectrum.liking(), errors, coordinates, turns
    )

    halvings = (generator(seed, "halves", number, k) for k in range(HALVINGS))
    agreements = map_(lambda random: _agreement(spectrum, max(kept, 1), random), halvings)
    stability = np.full(MAX_AXES, np.nan)
    stability[: max(kept, 1)] = np.mean(list(agreements), axis=0)
    total = np.sum(spectrum.normalised.data**2) or 1.0
    planes = _planes(turns) + [""] * (MAX_AXES - kept)
    return block, [
        (number, k + 1, values[k] ** 2 / total, threshold**2 / total, k < kept, *firmness)
        for k, firmness in enumerate(zip(stability, planes, strict=True))
    ]


def _agreement(spectrum: Spectrum, count: int, random: np.random.Generator) -> Floats:
    """|r| between the same axis in two disjoint halves of the raters.

    Nothing is rotated to match: that would make even noise look stable.
    """
    matrix: csr_array = spectrum.matrix
    halves = []
    for raters in np.array_split(random.permutation(matrix.shape[0]), 2):
        half = type(spectrum)(matrix[np.sort(raters)])
        placed = half.coordinates(half.axes(count, random)[1])
        placed -= placed.mean(axis=0)
        halves.append(placed / np.maximum(np.linalg.norm(placed, axis=0), 1e-300))
    return np.abs(np.sum(halves[0] * halves[1], axis=0))


def _turns(scores: Floats, random: np.random.Generator) -> Floats:
    """The principal axes of the raters' scores, under each of many random weightings of them."""
    weights = random.exponential(size=(RATER_RESAMPLES, len(scores)))
    covariances = np.stack([(scores.T * weight) @ scores for weight in weights])
    turns = np.linalg.eigh(covariances)[1][:, :, ::-1]
    return turns * np.where(np.diagonal(turns, axis1=1, axis2=2) < 0, -1, 1)[:, None, :]


def _planes(turns: Floats) -> list[str]:
    """For each axis, the run of near-equal axes that it belongs to, such as "2 to 3", or ""."""
    if not turns.size:
        return []
    mixing = np.diagonal(np.mean(turns**2, axis=0), offset=1)
    runs = np.split(np.arange(turns.shape[1]) + 1, np.flatnonzero(mixing < PLANE_MIXING) + 1)
    return [f"{run[0]} to {run[-1]}" if len(run) > 1 else "" for run in runs for _ in run]
