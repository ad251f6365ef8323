"""Item attributes as numbers that can be correlated: one column a measure, one a tag."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from factorscope.arrays import Floats, Ints, Mask
from factorscope.data.ratings import as_text
from factorscope.errors import FactorscopeError
from factorscope.factors.taste import MIN_ITEMS

# A tag is tested only where this many items have it, and this many lack it.
MIN_TAGGED = 5
MAX_LEVELS = 30
MAX_ATTRIBUTES = 200


@dataclass(frozen=True)
class Attributes:
    """One row a rated item, in the order of their ids."""

    items: pd.Index
    names: list[str]
    # items x names; NaN where the value is missing, and 0 or 1 for a tag.
    values: Floats
    titles: NDArray[np.object_]
    # Each item's theme as a code, if there is a grouping column.
    themes: Ints | None
    # How many rated items have a row in the table.
    matched: int
    notes: list[str]

    def of(self, items: pd.Index) -> Attributes:
        """The rows of some of the items."""
        rows = self.items.get_indexer(items)
        themes = None if self.themes is None else self.themes[rows]
        return replace(
            self, items=items, values=self.values[rows], titles=self.titles[rows], themes=themes
        )


def encode(table: pd.DataFrame | None, items: pd.Index, group: str | None) -> Attributes:
    """Join the table to the rated items by id, and turn its columns into numbers.

    A categorical or list column gives a tag `column=level` for each of its commonest levels.
    """
    table = pd.DataFrame(index=items) if table is None else _one_row_an_item(table)
    if group is not None and group not in table:
        raise FactorscopeError(
            f"The attributes have no column {group!r} to group the items by. "
            f"Their columns are: {', '.join(table.columns) or 'none'}."
        )
    notes: list[str] = []
    matched = int(np.sum(table.index.get_indexer(items) >= 0))
    table = table.reindex(items)
    columns: dict[str, Floats] = {}
    for name in table:
        if name not in ("title", group):
            columns |= _encode_column(name, table[name], notes)
    if len(columns) > MAX_ATTRIBUTES:
        notes.append(f"Only the first {MAX_ATTRIBUTES} of {len(columns):,} attributes were tested.")
    names = list(columns)[:MAX_ATTRIBUTES]
    values = np.array([columns[name] for name in names]).reshape(len(names), len(items)).T
    titles = items.to_numpy(object)
    if "title" in table:
        titles = np.where(table["title"].isna(), titles, table["title"].astype("str"))
    themes = None if group is None else _themes(table[group])
    return Attributes(items, names, values, titles, themes, matched, notes)


def testable(values: Floats) -> Mask:
    """Which columns have enough values, and enough that differ from the rest, to be correlated."""
    known = np.sum(~np.isnan(values), axis=0)
    lowest = np.sum(values == np.fmin.reduce(values, axis=0), axis=0)
    highest = np.sum(values == np.fmax.reduce(values, axis=0), axis=0)
    return (known >= MIN_ITEMS) & (known - np.maximum(lowest, highest) >= MIN_TAGGED)


def _one_row_an_item(table: pd.DataFrame) -> pd.DataFrame:
    table = table.set_axis(as_text(table.index)).rename(columns=str)
    if table.columns.has_duplicates:
        name = table.columns[table.columns.duplicated()][0]
        raise FactorscopeError(f"Two attributes are named {name!r}. Rename one of them.")
    if not table.index.has_duplicates:
        return table
    repeated = table[table.index.duplicated(keep=False)].map(str)
    clashes = (repeated.groupby(level=0).nunique() > 1).stack()
    if clashes.any():
        item, name = clashes.idxmax()
        raise FactorscopeError(f"Item {item!r} has two different values of {name}. Keep one row.")
    return table[~table.index.duplicated()]


def _encode_column(name: str, column: pd.Series, notes: list[str]) -> dict[str, Floats]:
    if (numbers := _numbers(column)) is None:
        return _tags(name, column, notes)
    distinct = np.unique(numbers[~np.isnan(numbers)])
    if len(distinct) > 1:
        return {name: numbers}
    state = "is constant" if len(distinct) else "has no values"
    notes.append(f"'{name}' {state} among the rated items, so it was skipped.")
    return {}


def _numbers(column: pd.Series) -> Floats | None:
    """The column as floats, or None if it holds categories or lists. Dates become years."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        return None
    if pd.api.types.is_datetime64_any_dtype(column):
        column = column.dt.year + (column.dt.dayofyear - 1) / 366
    try:
        numbers = pd.to_numeric(column).to_numpy(np.float64, na_value=np.nan)
    except (TypeError, ValueError):
        return None
    return np.where(np.isfinite(numbers), numbers, np.nan)


def _tags(name: str, column: pd.Series, notes: list[str]) -> dict[str, Floats]:
    cells = column.astype(object).reset_index(drop=True).dropna()
    lists = cells.map(lambda cell: cell.split("|") if isinstance(cell, str) else cell)
    tags = lists.explode().dropna().astype("str").str.strip()
    pairs = tags[tags != ""].rename("tag").reset_index().drop_duplicates()
    counts = pairs["tag"].value_counts().sort_index().sort_values(ascending=False, kind="stable")
    common = counts[(counts >= MIN_TAGGED) & (counts <= len(cells) - MIN_TAGGED)].index
    if len(counts) == 1 and counts.iloc[0] == len(cells):
        notes.append(f"'{name}' is constant among the rated items, so it was skipped.")
    elif len(levels := common[:MAX_LEVELS]) < len(counts):
        notes.append(
            f"{len(levels)} of the {len(counts):,} levels of '{name}' were used: at most the "
            f"{MAX_LEVELS} commonest, each on at least {MIN_TAGGED} items and off as many."
        )
    # The second of two exclusive levels would only repeat the test of the first.
    is_binary = len(counts) == 2 and len(pairs) == pairs["index"].nunique() == len(cells)
    encoded = {}
    for level in sorted(common[: 1 if is_binary else MAX_LEVELS]):
        values = np.where(column.isna(), np.nan, 0.0)
        values[pairs["index"][pairs["tag"] == level]] = 1
        encoded[f"{name}={level}"] = values
    return encoded


def _themes(column: pd.Series) -> Ints:
    """A code for each theme. An item without a theme is one of its own."""
    codes = column.map(str, na_action="ignore").factorize()[0]
    return np.where(codes < 0, len(codes) + np.arange(len(codes)), codes)
