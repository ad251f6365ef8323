"""Read a file of item attributes, and match it with the items that were rated."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from factorscope.data.ratings import as_text
from factorscope.data.reading.categories import read_labels
from factorscope.data.reading.cells import Cells
from factorscope.data.reading.faults import Faults, likely_codes
from factorscope.data.reading.files import naming, read_grid
from factorscope.data.reading.names import key
from factorscope.data.reading.numbers import read_numbers
from factorscope.data.reading.options import ItemOptions
from factorscope.data.reading.table import Table
from factorscope.data.reading.wording import count, listing, quote, quoted
from factorscope.errors import FactorscopeError

_SHEETS = {"items", "attributes", "norms", "stimuli"}


def read_items(path: str | Path, **options: Any) -> pd.DataFrame:
    """Attributes, indexed by `item` in sorted order. `options` are those of `ItemOptions`.

    Numbers are floats, categories are text, lists are joined by "|", and the items' names are
    in `title`. `attrs["notes"]` says what was skipped or changed.
    """
    settings = ItemOptions.of(**options)
    with naming(Path(path)):
        table = Table.of(read_grid(Path(path), settings, _SHEETS), settings)
        if not len(table.rows):
            raise FactorscopeError("There are no items: the file has only a header.")
        if table.header is None:
            _name_by_position(table)
        id_column = _id_column(table)
        faults = Faults(table, table.rows)
        faults.add_too_long(table.too_long())
        faults.add(~table.cells(id_column).filled(), "no item")
        faults.stop_if_any()
        table.note_short_rows()
        frame = pd.DataFrame(_attributes(table, id_column, faults))
        faults.stop_if_any()
        frame = _one_row_each(
            table, frame.set_axis(pd.Index(_texts(table, id_column), name="item"))
        )
    frame.attrs["notes"] = table.notes
    return frame


def _name_by_position(table: Table) -> None:
    if table.grid.separator == "::" and len(table.names) == 3:
        table.names = ["item", "title", "genres"]
        table.notes.append(
            "There is no header, so the columns are taken to be: item, title, genres."
        )
    else:
        table.names = [table.label(column) for column in range(len(table.names))]
        flag = table.options.flag("header_line")
        table.notes.append(f"No header was found, so the columns are numbered. {flag} names one.")


def _id_column(table: Table) -> int:
    if (column := table.find("item")) is not None:
        plain = [c for c in table.columns if key(table.names[c]) == "id"]
        # Beside "id", a column such as "word" or "movie" holds names.
        is_name = not table.options.item_column and not re.search(
            "id$|item|stim", key(table.names[column])
        )
        column = plain[0] if plain and is_name else column
    else:
        columns = [c for c in table.columns if key(table.names[c]) == "id"] or table.columns
        column = columns[0]
        if len(columns) > 2 and table.is_row_number(column) and not table.holds_numbers(columns[1]):
            texts = table.sample(columns[1])
            column = columns[1] if len(set(texts)) == len(texts) else column
    if key(table.names[column]) != "item":
        table.notes.append(f"The items' ids are taken from {table.labels([column])}.")
    return column


def _attributes(table: Table, id_column: int, faults: Faults) -> dict[str, pd.Series]:
    columns = [c for c in table.columns if c != id_column and not table.is_row_number(c)]
    categorical = table.matching("categorical", columns)
    title = table.find("title")
    _share_decimal_mark(table, columns)
    attributes = {}
    for column in columns:
        name = "title" if column == title else table.label(column)
        if name in attributes:
            raise FactorscopeError(
                f"Two columns are named {quote(name)}. Rename one, or leave it out by its number "
                f"with {table.options.flag('ignore_columns')}."
            )
        if column == title:
            attributes[name] = _texts(table, column).replace("", None)
        elif column in categorical or (values := _numbers(table, column, faults)) is None:
            attributes[name] = _labels(table, column)
        else:
            attributes[name] = values
    if not attributes:
        raise FactorscopeError("There are no attributes: the file has only ids.")
    return attributes if "title" in attributes or categorical else _with_title(table, attributes)


def _share_decimal_mark(table: Table, columns: list[int]) -> None:
    """A column of 1,234 and its like is settled by the decimals in the others."""
    numeric = filter(table.holds_numbers, columns)
    read = (read_numbers(table.cells(c), table.options, table.grid.separator) for c in numeric)
    if len(marks := {numbers.decimal for numbers in read} - {None}) == 1:
        table.options = table.options.model_copy(update={"decimal": marks.pop()})


def _with_title(table: Table, attributes: dict[str, pd.Series]) -> dict[str, pd.Series]:
    """Text that is different for each item is no category, and serves as its name."""
    for name, values in attributes.items():
        is_text = values.dtype == "str" and not values.str.contains("|", regex=False).any()
        if is_text and values.nunique() == len(values) >= 10:
            table.notes.append(f"The items' names are taken from {quote(name)}.")
            return {"title" if other == name else other: attributes[other] for other in attributes}
    return attributes


def _texts(table: Table, column: int) -> pd.Series:
    return pd.Series(table.cells(column).categorical()).astype("str")


def _labels(table: Table, column: int) -> pd.Series:
    labels, replaced = read_labels(_texts(table, column), table.options.missing)
    if replaced:
        table.notes.append(
            f"In {table.labels([column])}, the usual spelling replaces {quoted(replaced)}."
        )
    return labels


def _numbers(table: Table, column: int, faults: Faults) -> pd.Series | None:
    """The column as numbers, or None if most of it is text."""
    cells, flag, name = table.cells(column), table.options.flag, table.labels([column])
    bare = pc.utf8_trim(cells.texts, "%$€£ ")  # 12% and $5 are numbers too
    numbers = read_numbers(Cells(cells.codes, bare), table.options, table.grid.separator)
    if numbers.bad.sum() > (~numbers.bad & ~numbers.missing).sum():
        return None
    remedy = f"A column of labels is declared with {flag('categorical')}."
    faults.add_numbers(cells, numbers, f"in {name},", remedy)
    if not table.options.missing:
        codes = likely_codes(numbers.values)
        faults.add(
            # An attribute has no scale to go by, so only the codes that stand out are suspect.
            np.isin(numbers.values, codes[(codes <= -9) | (codes >= 99)]),
            lambda k: f"in {name}, {cells[k]} is likely a missing-value code",
            f"Declare codes with {flag('missing')}=CODE, or that there are none with "
            f"{flag('missing')}=NA.",
        )
    return pd.Series(numbers.values)


def _one_row_each(table: Table, frame: pd.DataFrame) -> pd.DataFrame:
    if frame.index.is_unique:
        return frame.sort_index()
    by_item = frame.groupby(level="item")
    clashes = by_item.nunique() > 1
    if clashes.any(axis=None):
        item = clashes.any(axis=1).idxmax()
        name, same = clashes.loc[item].idxmax(), frame.index == item
        others = int(clashes.any(axis=1).sum()) - 1
        values = listing([repr(value) for value in frame[name][same].to_list()])
        raise FactorscopeError(
            f"Item {quote(item)} has different values of {quote(name)}: "
            f"{values}, on {table.grid.where(table.rows[same])}. "
            + f"So it is for {count(others, 'more item')}. " * bool(others)
            + f"Keep one row an item, or name the ids with {table.options.flag('item_column')}."
        )
    table.notes.append(f"Merged {count(len(frame) - len(clashes), 'row')} of items listed before.")
    return by_item.first()


@dataclass(frozen=True)
class Match:
    """How rated items and attributes join. Only ids that are equal as text are joined."""

    matched: list[str]
    absent: list[str]  # rated, with no attributes and no near miss
    unrated: list[str]  # with attributes, not rated and no near miss
    near_misses: dict[str, str]  # a rated id, and a like one among the attributes

    @property
    def counts(self) -> dict[str, int]:
        return {name: len(ids) for name, ids in vars(self).items()}

    @property
    def notes(self) -> list[str]:
        rated = len(self.matched) + len(self.absent) + len(self.near_misses)
        notes = [
            f"Attributes were found for {len(self.matched):,} of {count(rated, 'rated item')}."
        ]
        if self.absent:
            notes.append(f"Rated, but absent from the attributes: {quoted(self.absent)}.")
        if self.near_misses:
            pairs = [f"{quote(near)} for {quote(item)}" for item, near in self.near_misses.items()]
            notes.append(f"Near misses, not joined until spelled alike: {listing(pairs)}.")
        if self.unrated:
            notes.append(f"With attributes, but unrated: {quoted(self.unrated)}.")
        return notes


def match_items(attributes: pd.DataFrame, item_ids: Iterable[Any]) -> Match:
    rated, described = set(as_text(item_ids)), set(as_text(attributes.index))
    spare = {_loosely(item): item for item in sorted(described - rated, reverse=True)}
    unmatched = sorted(rated - described)
    near = {item: spare[_loosely(item)] for item in unmatched if _loosely(item) in spare}
    return Match(
        matched=sorted(rated & described),
        absent=[item for item in unmatched if item not in near],
        unrated=sorted(described - rated - set(near.values())),
        near_misses=near,
    )


def _loosely(item: str) -> str:
    """An id without what software tends to change: case, spaces, zeros, a file's extension."""
    item = unicodedata.normalize("NFKC", item).casefold().strip()
    item = re.sub(r"\.(0+|jpe?g|png|bmp|gif|tiff?|wav|mp[34])$", "", item)
    return re.sub(r"[\s_-]|(?<![0-9.])0+(?=[0-9])", "", item)
