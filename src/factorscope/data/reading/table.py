"""`Table`: the rows of a grid that hold data, and the names of its columns."""

from __future__ import annotations

from dataclasses import dataclass, field
from fnmatch import fnmatchcase

import numpy as np
import pyarrow.compute as pc

from factorscope.arrays import Ints, Mask
from factorscope.data.reading.cells import Cells
from factorscope.data.reading.grid import Grid
from factorscope.data.reading.header import continues_header, count_footer, find_header
from factorscope.data.reading.names import KNOWN, ROLES, is_unnamed, key
from factorscope.data.reading.numbers import NO_VALUE, is_number
from factorscope.data.reading.options import FileOptions
from factorscope.data.reading.wording import count, quote, quoted
from factorscope.errors import FactorscopeError

_HEAD = 100  # rows that are searched for the header


@dataclass
class Table:
    """Columns are known by their position in the grid. `notes` grows as the table is read."""

    grid: Grid
    options: FileOptions
    header: int | None  # the row of the grid
    names: list[str]
    rows: Ints
    columns: list[int] = field(default_factory=list)  # those not ignored, nor blank throughout
    notes: list[str] = field(default_factory=list)
    skipped: int = 0  # rows that are neither blank, the header nor data

    @classmethod
    def of(cls, grid: Grid, options: FileOptions) -> Table:
        rows = np.flatnonzero(grid.filled).astype(np.int32)
        if not len(rows):
            raise FactorscopeError("The file is empty.")
        start, has_header = _start(grid, rows, options)
        names = grid.rows(rows[[start]])[0] if has_header else [""] * len(grid.columns)
        table = cls(grid, options, int(rows[start]) if has_header else None, names, rows)
        table.skip(rows < rows[start], "above the table")
        if has_header:
            table.rows = table.rows[1:]
            table._align_names()
            table._skip_more_headers()
        if footer := count_footer(grid.rows(table.rows[1:][-20:])):
            table.skip(table.rows >= table.rows[-footer], "of totals or remarks below the table")
        if grid.multiline and len(long := np.intersect1d(grid.spanning(), table.rows)):
            where = grid.where(long)
            table.notes.append(f"Quoted text runs over several lines, from {where}. Is that meant?")
        ignored = set(table.matching("ignore_columns", list(range(len(names)))))
        table.columns = [
            column
            for column, cells in enumerate(grid.columns)
            if column not in ignored and (table.names[column] or cells.filled()[table.rows].any())
        ]
        if not table.columns:
            raise FactorscopeError(f"{options.flag('ignore_columns')} leaves no column.")
        return table

    def cells(self, column: int) -> Cells:
        return self.grid.columns[column].take(self.rows)

    def sample(self, column: int) -> list[str]:
        """The column's first cells, less the empty ones."""
        return [text for text in self.grid.columns[column].at(self.rows[:1000]) if text]

    def label(self, column: int) -> str:
        return self.names[column] or f"column {column + 1}"

    def labels(self, columns: list[int]) -> str:
        return quoted([self.label(column) for column in columns])

    def skip(self, which: Mask, reason: str) -> None:
        if which.any():
            rows = self.rows[which]
            self.notes.append(
                f"Skipped {count(len(rows), 'row')} {reason} ({self.grid.where(rows)})."
            )
            self.rows, self.skipped = self.rows[~which], self.skipped + len(rows)

    def candidates(self, role: str) -> list[int]:
        """The columns that the user gave for a role, or else those with a name known for it."""
        if (name := getattr(self.options, f"{role}_column", None)) is not None:
            return self._named(name, self.columns, f"{role}_column")
        given = [value for option, value in self.options if option.endswith("_column")]
        keys = {c: key(self.names[c]) for c in self.columns if self.names[c] not in given}
        tiers = ([column for column in keys if keys[column] in tier] for tier in ROLES[role])
        return next(filter(None, tiers), [])

    def find(self, role: str) -> int | None:
        found, option = self.candidates(role), f"{role}_column"
        if len(found) > 1:
            raise FactorscopeError(
                f"The columns {self.labels(found)} could each hold the {role}. "
                f"Choose one, by name or number, with {self.options.flag(option)}."
            )
        return found[0] if found else None

    def matching(self, option: str, among: list[int]) -> list[int]:
        """The columns that an option lists by name, number or pattern."""
        patterns = getattr(self.options, option)
        return sorted({column for name in patterns for column in self._named(name, among, option)})

    def is_row_number(self, column: int) -> bool:
        """Whether this is the index that pandas and R write in front of a table."""
        if column != self.columns[0] or self.header is None:
            return False
        texts = self.sample(column)
        named_so = is_unnamed(self.names[column]) or self.names[column] == "X"
        return named_so and all(map(str.isdigit, texts)) and len(set(texts)) == len(texts)

    def holds_numbers(self, column: int) -> bool:
        texts = [text for text in self.sample(column) if text.lower() not in NO_VALUE]
        return 2 * sum(map(is_number, texts)) > len(texts)

    def too_long(self) -> Mask:
        """Rows that go on where the table ends, as when a comma in a cell is not quoted."""
        beyond = np.zeros(len(self.rows), bool)
        for cells in self.grid.columns[self._width() :]:
            beyond |= cells.filled()[self.rows]
        return beyond

    def too_short(self, last_needed: int) -> Mask:
        if self.grid.widths is None:
            return np.zeros(len(self.rows), bool)
        return self.grid.widths[self.rows] <= last_needed

    def note_short_rows(self) -> None:
        last = max((column for column in self.columns if column < self._width()), default=0)
        if (short := self.too_short(last)).any():
            where = self.grid.where(self.rows[short])
            self.notes.append(f"The cells that are absent at the end of {where} count as empty.")

    def _width(self) -> int:
        if (widths := self.grid.widths) is None:
            return len(self.names)
        if self.header is None:
            return int(np.bincount(widths[self.rows]).argmax())
        return int(widths[self.header]) + self._has_row_names()

    def _has_row_names(self) -> bool:
        """R's write.table gives the row names no field in the header, and quotes or counts them."""
        if (widths := self.grid.widths) is None or self.header is None or len(self.rows) < 2:
            return False
        width, first = widths[self.header], self.grid.columns[0].at(self.rows[:1000])
        return bool(
            (widths[self.rows] == width + 1).all()
            and len(set(first)) == len(first)
            and self.grid.columns[width].filled()[self.rows].any()
        )

    def _align_names(self) -> None:
        if self._has_row_names():
            self.names = ["", *self.names[:-1]]
        # A pivot table from pandas names its ids on a row of their own, below the header.
        for row in self.grid.rows(self.rows[:1]):
            if key(row[0]) in KNOWN and not any(row[1:]) and key(self.names[0]) in KNOWN:
                self.names[0], self.rows = row[0], self.rows[1:]

    def _skip_more_headers(self) -> None:
        below = [continues_header(row, self.names) for row in self.grid.rows(self.rows[:3])]
        extra = np.arange(len(self.rows)) < [*below, False].index(False)
        self.skip(extra, "of questions or units below the header")
        # Files that were joined end to end repeat their header. Only a word can show that.
        named = [column for column, name in enumerate(self.names) if name]
        if all(is_number(self.names[column]) for column in named):
            return
        repeats = np.ones(len(self.rows), bool)
        for column in named:
            cells = self.grid.columns[column]
            repeats &= cells.spread(pc.equal(cells.texts, self.names[column]))[self.rows]
            if not repeats.any():
                return
        self.skip(repeats, "with the header again")

    def _named(self, name: str, among: list[int], option: str) -> list[int]:
        for matches in (
            lambda column: self.names[column] == name,
            lambda column: str(column + 1) == name,
            lambda column: fnmatchcase(self.names[column].casefold(), name.casefold()),
            lambda column: "*" not in name and key(self.names[column]) == key(name),
        ):
            if found := list(filter(matches, among)):
                return found
        raise FactorscopeError(
            f"No column matches {self.options.flag(option)} {quote(name)}. "
            f"The columns are {self.labels(among)}."
        )


def _start(grid: Grid, rows: Ints, options: FileOptions) -> tuple[int, bool]:
    """The table's first row, as a position in `rows`, and whether it is a header."""
    if grid.format == "parquet":
        return 0, True
    if options.header_line:
        if not len(found := np.flatnonzero(grid.lines[rows] == options.header_line)):
            raise FactorscopeError(
                f"Line {options.header_line} is empty. Check {options.flag('header_line')}."
            )
        return int(found[0]), True
    if options.header_line == 0:
        return 0, False
    given = {key(name) for option, name in options if option.endswith("_column") and name}
    return find_header(grid.rows(rows[:_HEAD]), {name for name in given if not name.isdigit()})
