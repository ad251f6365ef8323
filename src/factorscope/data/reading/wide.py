"""Wide sheets: a row a user and a column an item, or the other way round."""

from collections import Counter
from itertools import compress

import numpy as np

from factorscope.arrays import Ints, Mask
from factorscope.data.reading.cells import Cells
from factorscope.data.reading.entries import Entries
from factorscope.data.reading.names import (
    ABOUT_RATERS,
    SURVEY_TOOLS,
    are_summaries,
    is_unnamed,
    key,
)
from factorscope.data.reading.numbers import NO_VALUE, is_number, read_numbers
from factorscope.data.reading.options import ReadOptions
from factorscope.data.reading.table import Table
from factorscope.data.reading.totals import find_total
from factorscope.data.reading.wording import quoted
from factorscope.errors import FactorscopeError


def read_wide(table: Table, options: ReadOptions) -> Entries:
    layout = options.layout or ("transposed" if _items_in_rows(table, options) else "wide")
    down, across = ("user", "item") if layout == "wide" else ("item", "user")
    id_column = _id_column(table, options, down)
    if id_column is None:
        ids = Cells.of(table.grid.lines[table.rows].astype(str).tolist())
    else:
        labels = table.grid.columns[id_column].at(table.rows[:3])
        top = [*are_summaries(labels), False].index(False)
        table.skip(np.arange(len(table.rows)) < top, "of totals")
        ids = table.cells(id_column)
    columns = _rating_columns(table, options, id_column, across)
    which = f": {table.labels(columns)}" * (across == "item")
    table.notes.append(f"Each row is read as one {down}, and each column as one {across}{which}.")
    table.note_short_rows()
    row, column, ratings = _filled_cells(table, columns)
    is_empty = np.bincount(row, minlength=len(ids)) == 0
    keep = _without_totals(table, options, row, column, ratings)
    row, column, ratings = row[keep], column[keep], ratings.take(keep)
    names = Cells.of([name or str(number) for number, name in enumerate(table.names, 1)])
    sides = {down: ids.take(row), across: names.take(column)}
    entries = Entries(
        layout=layout,
        columns={down: "none" if id_column is None else table.label(id_column)},
        rows=table.rows[row],
        users=sides["user"],
        items=sides["item"],
        ratings=ratings,
        too_short=np.zeros(len(row), bool),
        too_long=table.too_long()[row],
        remarks=_unfinished(table, ids, columns),
    )
    is_total = (np.bincount(row, minlength=len(ids)) == 0) & ~is_empty
    table.skip(is_total, "with the means or sums of the others")
    table.skip(is_empty[~is_total], "without a rating")
    return entries


def _filled_cells(table: Table, columns: list[int]) -> tuple[Ints, Ints, Cells]:
    """Their positions in `table.rows`, their columns and their texts."""
    cells = [table.grid.columns[column] for column in columns]
    rows = [np.flatnonzero(each.filled()[table.rows]).astype(np.int32) for each in cells]
    texts = Cells.joined([each.take(table.rows[at]) for each, at in zip(cells, rows, strict=True)])
    column = np.repeat(np.array(columns, np.int32), list(map(len, rows)))
    return np.concatenate(rows), column, texts.distinct()


def _without_totals(
    table: Table, options: ReadOptions, row: Ints, column: Ints, cells: Cells
) -> Mask:
    values = read_numbers(cells, options, table.grid.separator).values
    keep = np.ones(len(row), bool)
    if not options.item_columns and (total := find_total(column, row, values)) is not None:
        keep &= column != total
        table.notes.append(f"Left out column {total + 1}: it is the mean or sum of the others.")
    if (total := find_total(row[keep], column[keep], values[keep])) is not None:
        keep &= row != total
    return keep


def _items_in_rows(table: Table, options: ReadOptions) -> bool:
    if options.item_columns or options.user_column or table.candidates("user"):
        return False
    first = next((c for c in table.columns if not table.is_row_number(c)), None)
    return first in table.candidates("item")


def _id_column(table: Table, options: ReadOptions, role: str) -> int | None:
    if options.user_column == "none":
        return None
    if (column := table.find(role)) is not None:
        return column
    first = table.columns[0]
    if table.holds_numbers(first):
        worded = (column for column in table.columns if _holds_only_words(table, column))
        for column in worded:
            if key(table.names[column]) not in ABOUT_RATERS - {"name"} and len(
                set(table.sample(column))
            ) == len(table.rows[:1000]):
                return column
    texts = table.sample(first)
    numbers = [int(text) for text in texts if text.isascii() and text.isdigit() and len(text) < 20]
    counts_up = len(numbers) == len(texts) > 4 and numbers == sorted(set(numbers))
    if counts_up or not table.holds_numbers(first) or table.is_row_number(first):
        return first
    raise FactorscopeError(
        f"The first column, {table.labels([first])}, could hold ids or ratings. Name the column "
        f"of ids with --{role}-column, or number the rows with --user-column none."
    )


def _rating_columns(table: Table, options: ReadOptions, ids: int | None, role: str) -> list[int]:
    columns = [column for column in table.columns if column != ids]
    if options.item_columns:
        columns = table.matching("item_columns", columns)
    else:
        _refuse_survey(table, columns, ids)
        columns = _without_other_columns(table, columns, role)
        if columns and not (options.scale or options.implicit):
            _refuse_other_scales(table, columns)
    if not columns:
        raise FactorscopeError("There are no ratings: no column holds numbers.")
    uses = Counter(table.names[column] for column in columns)
    repeated = [name for name, times in uses.items() if name and times > 1]
    if repeated and not (options.duplicates or options.implicit):
        raise FactorscopeError(
            f"More than one column is named {quoted(repeated)}. Rename them or, if they are the "
            f"same {role}, merge them with --duplicates mean."
        )
    return columns


def _refuse_survey(table: Table, columns: list[int], ids: int | None) -> None:
    """A survey tool's export mixes ratings with other numbers, which only its owner can tell."""
    own = [column for column in columns if key(table.names[column]) in SURVEY_TOOLS]
    if len(own) < 2:
        return
    stems = Counter(table.names[c].rpartition("_")[0] for c in columns if "_" in table.names[c])
    items = f"{stems.most_common(1)[0][0]}_*" if stems else "Q*"
    user = "none" if ids is None else table.label(ids)
    raise FactorscopeError(
        f"This is the export of a survey tool: {table.labels(own)} are not ratings. Name the "
        f"columns that are, for example: --user-column {user!r} --item-columns {items!r}"
    )


def _without_other_columns(table: Table, columns: list[int], role: str) -> list[int]:
    names = [table.names[column] for column in columns]
    reasons = {
        "totals": are_summaries(names),
        "facts about the rater": [role == "item" and key(name) in ABOUT_RATERS for name in names],
        "no name": [table.header is not None and is_unnamed(name) for name in names],
        "no numbers": [_holds_only_words(table, column) for column in columns],
    }
    kept = set(columns)
    for reason, applies in reasons.items():
        if dropped := [column for column in compress(columns, applies) if column in kept]:
            kept -= set(dropped)
            # In a transposed sheet the names may be users' ids, which notes never hold.
            which = table.labels(dropped) if role == "item" else f"{len(dropped):,} in all"
            table.notes.append(
                f"Left out columns with {reason}: {which}. --item-columns chooses otherwise."
            )
    return sorted(kept)


def _holds_only_words(table: Table, column: int) -> bool:
    texts = table.cells(column).texts
    if any(is_number(text.as_py()) for text in texts):
        return False
    return any(text.as_py().lower() not in NO_VALUE for text in texts)


def _refuse_other_scales(table: Table, columns: list[int]) -> None:
    """Stop at a column, such as a year of birth, whose usual value is far off the others' scale."""
    ranges = {}
    for column in columns:
        cells = table.grid.columns[column].take(table.rows[:1000])
        values = read_numbers(cells, table.options, table.grid.separator).values
        if len(values := np.sort(values[~np.isnan(values)])) > 1:
            ranges[column] = values[0], values[(len(values) - 1) // 2], values[-1]
    if len(ranges) < 3:
        return
    lows, medians, highs = np.array(list(ranges.values())).T
    low, high = np.quantile(lows, 0.25), np.quantile(highs, 0.75, method="lower")
    if odd := list(compress(ranges, medians > high + 2 * max(high - low, 2))):
        raise FactorscopeError(
            f"The values in {table.labels(odd)} are far above those of the other columns, which "
            f"mostly end at {high:g}. Leave them out with --ignore-columns or --item-columns. "
            "If they are ratings, declare the --scale; "
            "if they are codes for no answer, declare them with --missing."
        )


def _unfinished(table: Table, ids: Cells, ratings: list[int]) -> list[str]:
    for column in set(table.columns) - set(ratings):
        if key(table.names[column]) == "finished":
            answers = table.grid.columns[column].at(table.rows)
            which = np.flatnonzero([answer.lower() in ("0", "false") for answer in answers])
            if len(which):
                where = table.grid.where(table.rows[which])
                table.notes.append(f"Responses that are unfinished keep their ratings ({where}).")
                return [f"Unfinished responses: {quoted(ids.at(which))}."]
    return []
