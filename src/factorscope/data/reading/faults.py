"""One error that lists every bad line, and the search for codes that pose as values."""

import re
from collections.abc import Callable

import numpy as np

from factorscope.arrays import Floats, Ints, Mask
from factorscope.data.reading.cells import Cells
from factorscope.data.reading.numbers import Numbers
from factorscope.data.reading.table import Table
from factorscope.data.reading.wording import MOST_LISTED, count, quote
from factorscope.errors import FactorscopeError

# 9, 99, 999 and their like, as SPSS users choose them, and the negative codes of panel surveys.
_CODE = re.compile(r"-[1-9]|9|-?(9+[6-9]|66+|77+|88+)")


class Faults:
    """Collects what is wrong with entries, each of which is blamed only for its first fault."""

    def __init__(self, table: Table, rows: Ints) -> None:
        self._table, self._rows = table, rows
        self._blamed = np.zeros(len(rows), bool)
        self._faults: set[tuple[int, str]] = set()
        self._remedies: dict[str, None] = {}

    def add(self, which: Mask, fault: str | Callable[[int], str], remedy: str = "") -> None:
        if len(entries := np.flatnonzero(which & ~self._blamed)):
            self._blamed[entries] = True
            for entry in entries[:MOST_LISTED].tolist():
                text = fault if isinstance(fault, str) else fault(entry)
                self._faults.add((int(self._rows[entry]), text))
            self._remedies[remedy] = None

    def add_too_long(self, which: Mask) -> None:
        self.add(which, "too many fields", "Put quotes round a cell that holds the separator.")

    def add_numbers(self, cells: Cells, numbers: Numbers, what: str, remedy: str = "") -> None:
        flag = self._table.options.flag
        self.add(
            numbers.bad,
            lambda k: f"{what} {quote(cells[k])} is not a finite number",
            f"Correct such cells, or declare what means no value with {flag('missing')}. {remedy}",
        )
        self.add(
            numbers.ambiguous,
            lambda k: f"{what} {quote(cells[k])} may have decimals or thousands",
            f"Name the decimal mark with {flag('decimal')} . or {flag('decimal')} ,",
        )

    def stop_if_any(self) -> None:
        if not self._faults:
            return
        shown = sorted(self._faults)[: 2 * MOST_LISTED]
        total = len(np.unique(self._rows[self._blamed]))
        lines = [f"  {self._table.grid.where([row])}: {fault}" for row, fault in shown]
        if more := total - len({row for row, _ in shown}):
            lines.append(f"  and {more:,} more")
        remedies = [remedy.strip() for remedy in self._remedies if remedy]
        raise FactorscopeError(
            "\n".join([f"{count(total, 'row')} cannot be used:", *lines, *remedies])
        )


def likely_codes(values: Floats) -> Floats:
    """The values that look like codes for no answer, and stand apart from all the others."""
    distinct = np.unique(values)
    distinct = distinct[~np.isnan(distinct)]
    whole = distinct[distinct == distinct.round()]
    codes = np.array(
        [value for value in np.union1d(whole[:20], whole[-20:]) if _CODE.fullmatch(f"{value:.0f}")]
    )
    # Short codes are ratings too where they adjoin the others, as on a scale from -3 to 3.
    is_ordinary = ~np.isin(distinct, codes)
    if not len(codes) or not is_ordinary.any():
        return codes[:0]
    low, high = distinct[is_ordinary][[0, -1]]
    # Where many ratings use every step of a short scale, one unused step is already a gap.
    is_dense = len(values) >= 100 and 3 <= high - low + 1 <= min(is_ordinary.sum(), 8)
    gap = 2 if is_dense else max(high - low, 4)
    for code in codes[codes > high]:
        high = code if code - high < gap else high
    if low >= 0:  # any negative value is odd here, unless it mirrors the top of the scale
        gap = min(gap, 4)
    for code in codes[codes < low][::-1]:
        low = code if low - code < gap or code == -high else low
    return codes[(codes < low) | (codes > high)]


def far_out(values: Floats) -> Mask:
    """Values such as a mistyped 55: over five times the others' range away from them."""
    rated = values[~np.isnan(values)]
    if len(rated) < 20:
        return np.zeros(len(values), bool)
    trim = max(1, len(rated) // 100)
    rated.sort()
    low, high = rated[[trim, -1 - trim]]
    reach = 5 * (high - low) or np.inf
    return (values < low - reach) | (values > high + reach)
