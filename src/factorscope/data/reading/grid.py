"""`Grid`: a file's cells as text, before anything is known of their meaning."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pyarrow.compute as pc

from factorscope.arrays import Ints
from factorscope.data.reading.cells import Cells
from factorscope.data.reading.wording import listing


@dataclass(frozen=True)
class Grid:
    """Every row of the file, blank ones too, padded to one width."""

    columns: list[Cells]
    format: str  # text, excel or parquet
    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    multiline: bool = False  # whether some quoted cell of a text file holds a line break
    widths: Ints | None = field(default=None, repr=False)  # fields a row, where they differ

    def __len__(self) -> int:
        return len(self.columns[0])

    def rows(self, rows: Ints) -> list[list[str]]:
        return [list(row) for row in zip(*(cells.at(rows) for cells in self.columns), strict=True)]

    @cached_property
    def filled(self) -> Ints:
        """The number of cells in each row that are not empty."""
        counts = np.zeros(len(self), np.int32)
        for cells in self.columns:
            counts += cells.filled()
        return counts

    @cached_property
    def lines(self) -> Ints:
        """The line on which an editor shows each row. Parquet's header is not a row."""
        spans = self._breaks + 1
        return np.cumsum(spans, dtype=np.int32) - spans + (self.format != "parquet")

    def spanning(self) -> Ints:
        """The rows that take up several lines."""
        return np.flatnonzero(self._breaks)

    @cached_property
    def _breaks(self) -> Ints:
        breaks = np.zeros(len(self), np.int32)
        for cells in self.columns if self.multiline else []:
            breaks += cells.spread(pc.count_substring(cells.texts, "\n"))
        return breaks

    def where(self, rows: Ints | list[int]) -> str:
        """Such as 'line 3' or 'rows 2 and 5'."""
        lines = np.unique(self.lines[rows])
        word = "line" if self.format == "text" else "row"
        return f"{word}{'s' * (len(lines) > 1)} {listing(lines[:100].tolist(), len(lines))}"
