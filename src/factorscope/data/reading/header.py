"""Where a table starts and ends among titles, second header rows, totals and footnotes."""

import re
from statistics import median_low

from factorscope.data.reading.names import KNOWN, are_summaries, key
from factorscope.data.reading.numbers import NO_VALUE, is_number

Rows = list[list[str]]


def find_header(head: Rows, given: set[str]) -> tuple[int, bool]:
    """The table's first row among the file's first, and whether it holds names.

    `given` has the keys of the column names that the user gave.
    """
    filled = [sum(map(bool, row)) for row in head]
    usual = max(2, median_low(filled[len(filled) // 2 :]), max(filled) // 2)
    left = min(_first_filled(row) for row in head[len(head) // 2 :])
    # The corner above the ids is often left empty.
    full = [k for k, row in enumerate(head) if filled[k] + (not row[left]) >= usual] or [0]
    numeric = [k for k in full if any(map(is_number, head[k]))]
    above_data = range(numeric[0] + 1 if numeric else min(full[0] + 2, len(head)))
    known = {
        k: len({key(cell) for cell in head[k]} & (KNOWN | given))
        for k in above_data
        if filled[k] > max(1, usual / 2) and (k >= full[0] or not any(map(is_number, head[k])))
    }
    if any(known.values()):
        best = max(known, key=lambda k: (known[k], filled[k]))
        # A survey tool says the names again in words, and may use more of the known ones.
        return (
            best - 1 if best - 1 in full and _echoes(head[best], head[best - 1]) else best
        ), True
    first = full[0]
    if first + 1 in full and _groups(head[first], head[first + 1]):
        return first + 1, True
    return first, _holds_names(head[first], head[first + 1 :], left)


def continues_header(row: list[str], header: list[str]) -> bool:
    """Whether a row just below the header holds questions, import ids or units."""
    cells = [cell for cell in row if cell.lower() not in NO_VALUE]
    if any(map(is_number, cells)):
        return False
    return (
        _echoes(row, header)
        or not row[_first_filled(header)]
        or all(re.fullmatch(r'[(\[].*[)\]]|\{"ImportId".*', cell) for cell in cells)
    )


def count_footer(tail: Rows) -> int:
    """How many of the last rows are totals or footnotes."""
    labels = [row[_first_filled(row)] for row in tail]
    footer = 0
    for row, label, is_summary in reversed(
        list(zip(tail, labels, are_summaries(labels), strict=True))
    ):
        is_remark = sum(map(bool, row)) == 1 and re.search(r"^[`#*]|:|\s.*\s", label)
        if not (is_remark or (is_summary and labels.count(label) == 1)):
            break
        footer += 1
    return footer


def _first_filled(row: list[str]) -> int:
    return next((column for column, cell in enumerate(row) if cell), 0)


def _groups(row: list[str], below: list[str]) -> bool:
    """Whether a row repeats the names of groups above the columns' own names."""
    names = [cell for cell in row if cell]
    words_only = not any(map(is_number, row + below))
    return words_only and len(set(names)) < len(names) and len(set(below)) == len(below)


def _echoes(row: list[str], header: list[str]) -> bool:
    same = sum(
        bool(key(cell)) and key(cell) == key(name) for cell, name in zip(row, header, strict=True)
    )
    return same > 1


def _holds_names(row: list[str], below: Rows, left: int) -> bool:
    """Whether a first row without any known name is a header."""
    if not row[left] or not below:
        return not row[left] or not any(map(is_number, row))
    columns = [[cell for cell in column if cell] for column in zip(*below, strict=True)]
    for cell, column in zip(row, columns, strict=True):
        is_word = cell.lower() not in NO_VALUE and not is_number(cell)
        if is_word and sum(map(is_number, column)) > 0.8 * len(column) > 0:
            return True
    if not (names := _floats(row[left + 1 :])):
        return not is_number(row[left]) and not any(map(list.__contains__, columns, row))
    # Numbers name the items of a wide sheet if they count up, or if no rating is as large.
    counts_up = len(names) > 3 and names == sorted(set(names)) and not re.search(r"\d", row[left])
    largest = max((max(_floats(cells[left + 1 :]), default=0) for cells in below), default=0)
    return counts_up or (len(names) > 1 and min(names) > largest)


def _floats(cells: list[str]) -> list[float]:
    return [float(cell) for cell in cells if re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", cell)]
