"""What the latent factors of a set of ratings mean, as tables.

`find_axes` needs the ratings alone and is the costly stage; `link_axes` sets its result against
the items' attributes. `interpret` does both. The method is described in docs/statistics.md.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from factorscope.arrays import Floats
from factorscope.data.ratings import Ratings
from factorscope.factors import links as tests
from factorscope.factors import taste as stage_one
from factorscope.factors.attributes import Attributes, encode, testable
from factorscope.factors.correlation import ITEMS_A_KNOT
from factorscope.factors.groups import box, extremes
from factorscope.factors.notes import write_notes
from factorscope.factors.taste import Block, Taste, find_axes
from factorscope.parallel import one_blas_thread
from factorscope.randomness import generator

NAMED_EXTREMES = 8
Columns = dict[str, Any]


@dataclass(frozen=True)
class Interpretation:
    """Tidy tables, none with a user's id. `axis` is text: "mean" for average liking, else "1",
    "2", ... for the axes of taste."""

    findings: pd.DataFrame
    """A row for each block, axis and attribute that was tested."""
    blocks: pd.DataFrame
    """Every block's size, and why it was not interpreted or how many axes it has."""
    axes: pd.DataFrame
    """The strength of each examined axis against chance, and how firm the kept ones are."""
    coordinates: pd.DataFrame
    """Each item's average liking, and its place on each kept axis in standard deviations."""
    extremes: pd.DataFrame
    """The items at both ends of each axis, by name."""
    boxes: pd.DataFrame
    """Box-plot statistics of each numeric attribute in the groups at both ends of each axis."""
    attributes: pd.DataFrame
    """How many rated items have each attribute, and in how many blocks it was tested."""
    method: pd.DataFrame
    """One row of the settings that a methods section needs."""
    notes: list[str]

    def tables(self) -> dict[str, pd.DataFrame]:
        """Everything as tables, by the names of the fields."""
        return vars(self) | {"notes": pd.DataFrame({"note": self.notes}, dtype="str")}


def interpret(
    ratings: Ratings,
    attributes: pd.DataFrame | None = None,
    group: str | None = None,
    seed: int = 0,
    implicit: bool = False,
    threads: int | None = None,
) -> Interpretation:
    """Find the axes of taste in the ratings, and test which attributes they follow.

    `attributes` is indexed by item. Its columns may be numbers, booleans, categories or lists
    (also as text joined by "|"); `title` names the items, and the column `group` holds their
    themes. `implicit` reads the values as counts of clicks, plays or purchases.
    """
    return link_axes(find_axes(ratings, seed, implicit, threads), attributes, group)


def link_axes(
    taste: Taste, attributes: pd.DataFrame | None = None, group: str | None = None
) -> Interpretation:
    """Stage two of `interpret`: test the attributes against axes that were found before."""
    known = encode(attributes, taste.rated_items, group)
    of_block = [(block, known.of(block.items)) for block in taste.interpreted]
    with one_blas_thread():
        findings = _findings(taste, of_block)
    tested = findings["attribute"].to_numpy(object)[findings["axis"].to_numpy(object) == "mean"]
    summary = {
        "attribute": pd.Index(known.names, dtype="str"),
        "n": np.sum(~np.isnan(known.values), axis=0),
        "blocks_tested": np.array([np.sum(tested == name) for name in known.names], int),
    }
    method = {
        "implicit": taste.implicit,
        "group": group or "",
        "seed": taste.seed,
        "tests": len(findings),
        "alpha": tests.ALPHA,
        "power": tests.POWER,
        "sign_flips": tests.SIGN_FLIPS,
        "items_a_knot": ITEMS_A_KNOT,
        "min_raters": stage_one.MIN_RATERS,
        "min_ratings_a_rater": stage_one.MIN_RATINGS_A_RATER,
        "scrambles": stage_one.SCRAMBLES,
        "halvings": stage_one.HALVINGS,
        "rater_resamples": stage_one.RATER_RESAMPLES,
    }
    boxes = [row for pair in of_block for row in _boxes(*pair)]
    return Interpretation(
        findings=findings,
        blocks=taste.blocks,
        axes=taste.axes,
        coordinates=_stack([c for pair in of_block for c in _coordinates(*pair)], _COORDINATES),
        extremes=_stack([c for pair in of_block for c in _extremes(*pair)], _EXTREMES),
        boxes=pd.DataFrame(boxes) if boxes else pd.DataFrame(columns=_BOXES),
        attributes=pd.DataFrame(summary),
        method=pd.DataFrame([method]),
        notes=write_notes(taste, known, summary["blocks_tested"], attributes is not None),
    )


_FINDINGS = {
    "block": int,
    "axis": str,
    "attribute": str,
    "r": float,
    "p_adjusted": float,
    "significant": bool,
    "n": int,
    "low": float,
    "high": float,
    "r_controlled": float,
    "p": float,
    "detectable": float,
}
_PLACE = {"item": str, "title": str, "ratings": int, "coordinate": float}
_COORDINATES = {"block": int, "axis": str} | _PLACE
_EXTREMES = {"block": int, "axis": str, "end": str, "rank": int} | _PLACE
_BOXES = ["block", "axis", "attribute", "end"]


def _findings(taste: Taste, of_block: list[tuple[Block, Attributes]]) -> pd.DataFrame:
    family, parts = [], []
    for block, known in of_block:
        for columns in _by_missing_values(known.values):
            rows = np.flatnonzero(~np.isnan(known.values[:, columns[0]]))
            themes = None if known.themes is None else known.themes[rows]
            random = generator(taste.seed, "themes", block.number, known.names[columns[0]])
            values = known.values[:, columns][rows]
            family.append(
                links := tests.measure(block, rows, values, themes, taste.implicit, random)
            )
            axes, places = np.indices(links.r.shape).reshape(2, -1)
            measured = ("r", "low", "high", "r_controlled", "p")
            parts.append(
                {name: getattr(links, name).ravel() for name in measured}
                | {"block": block.number, "n": len(rows), "axis": axes}
                | {"attribute": np.array(columns)[places]}
            )
    if not family:
        return _stack([], _FINDINGS)
    table = _join(parts)
    table["p_adjusted"], table["detectable"] = tests.adjust(family)
    table["significant"] = table["p_adjusted"] <= tests.ALPHA
    order = np.lexsort([table[name] for name in ("attribute", "axis", "block")])
    table["axis"] = np.where(table["axis"] == 0, "mean", table["axis"].astype(str))
    table["attribute"] = np.array(of_block[0][1].names, object)[table["attribute"]]
    return pd.DataFrame({name: table[name][order] for name in _FINDINGS})


def _by_missing_values(values: Floats) -> list[list[int]]:
    """The testable columns, in groups that are known for the same items and so share controls."""
    groups: dict[bytes, list[int]] = {}
    for column in np.flatnonzero(testable(values)).tolist():
        groups.setdefault(np.isnan(values[:, column]).tobytes(), []).append(column)
    return list(groups.values())


def _axes(block: Block) -> Iterator[tuple[str, Floats]]:
    yield "mean", block.liking
    for number, coordinates in enumerate(block.coordinates.T, 1):
        yield str(number), coordinates


def _coordinates(block: Block, known: Attributes) -> Iterator[Columns]:
    items = {"item": block.items.to_numpy(), "title": known.titles, "ratings": block.counts}
    for axis, values in _axes(block):
        yield {"block": block.number, "axis": axis, **items, "coordinate": values}


def _extremes(block: Block, known: Attributes) -> Iterator[Columns]:
    count = min(NAMED_EXTREMES, len(block.items) // 3)
    for columns in _coordinates(block, known):
        # Rounding lets ties fall in the order of the ids, not of the last bits.
        values = np.round(columns["coordinate"], 9)
        for end, sign in ("high", -1), ("low", 1):
            top = np.argsort(sign * values, kind="stable")[:count]
            named = {name: columns[name][top] for name in _PLACE}
            yield columns | named | {"end": end, "rank": np.arange(count) + 1}


def _boxes(block: Block, known: Attributes) -> Iterator[Columns]:
    is_tag = np.all(np.isin(known.values, (0, 1)) | np.isnan(known.values), axis=0)
    measures = np.flatnonzero(testable(known.values) & ~is_tag)
    for axis, coordinates in _axes(block):
        for end, group in zip(("high", "low"), extremes(coordinates), strict=True):
            for column in measures:
                values = known.values[group, column]
                if len(values := values[~np.isnan(values)]):
                    where = block.number, axis, known.names[column], end
                    yield dict(zip(_BOXES, where, strict=True)) | box(values)


def _join(parts: list[Columns]) -> Columns:
    """Join tables given as columns, in which a single value stands for a constant column."""
    filled = [np.broadcast_arrays(*(part[name] for name in parts[0])) for part in parts]
    return dict(zip(parts[0], map(np.concatenate, zip(*filled, strict=True)), strict=True))


def _stack(parts: list[Columns], kinds: dict[str, type]) -> pd.DataFrame:
    if not parts:
        return pd.DataFrame({name: pd.Series(dtype=kind) for name, kind in kinds.items()})
    columns = _join(parts)
    return pd.DataFrame({name: columns[name] for name in kinds})
