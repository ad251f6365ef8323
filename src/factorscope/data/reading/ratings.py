"""Read a file of ratings, and say what was read."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from factorscope.arrays import Floats, Ints, Mask
from factorscope.data.ratings import ConflictError, Ratings
from factorscope.data.reading.entries import Entries
from factorscope.data.reading.faults import Faults, far_out, likely_codes
from factorscope.data.reading.files import naming, read_grid
from factorscope.data.reading.long import is_long, read_long
from factorscope.data.reading.numbers import Numbers, read_numbers
from factorscope.data.reading.options import ReadOptions
from factorscope.data.reading.table import Table
from factorscope.data.reading.times import read_times
from factorscope.data.reading.wide import read_wide
from factorscope.data.reading.wording import count, listing, quote
from factorscope.errors import FactorscopeError


@dataclass(frozen=True)
class Reading:
    """Ratings, and how they were read. Only `remarks` names users, so it goes in no report."""

    ratings: Ratings
    about: dict[str, Any]
    notes: list[str]
    remarks: list[str]

    def facts(self) -> dict[str, Any]:
        """What was read, ready for JSON, without users' ids or paths."""
        ratings = self.ratings
        return {
            "users": ratings.n_users,
            "items": ratings.n_items,
            "ratings": len(ratings),
            "mean": ratings.mean,
            "blocks": int(ratings.block_labels().max()) + 1,
            **self.about,
            "notes": list(self.notes),
        }


def read_ratings(path: str | Path, **options: Any) -> Ratings:
    """The ratings in a long table or a wide sheet. `options` are those of `ReadOptions`."""
    return examine(path, ReadOptions.of(**options)).ratings


def examine(path: str | Path, options: ReadOptions) -> Reading:
    with naming(Path(path)):
        table = Table.of(read_grid(Path(path), options, {"rating", "ratings"}), options)
        if not len(table.rows):
            raise FactorscopeError("There are no ratings: the file has only a header.")
        long = options.layout == "long" if options.layout else is_long(table, options)
        entries = (read_long if long else read_wide)(table, options)
        numbers = read_numbers(entries.ratings, options, table.grid.separator)
        _check(table, entries, numbers, options)
        keep = _rated(table, entries, numbers, options)
        ratings = _merge(table, entries, numbers.values, keep, options)
    _note_oddities(table, ratings, options)
    grid = table.grid
    about = {
        "layout": entries.layout,
        "columns": entries.columns,
        "format": grid.format,
        "sheet": grid.sheet,
        "separator": grid.separator,
        "decimal": numbers.decimal or ".",
        "encoding": grid.encoding,
        "implicit": options.implicit,
        "scale": list(options.scale or ratings.scale),
        "not_rated": int((~keep).sum()),
        "skipped_rows": table.skipped + (int((~keep).sum()) if long else 0),
        "duplicates": int(keep.sum()) - len(ratings),
    }
    return Reading(ratings, about, table.notes, entries.remarks)


def _check(table: Table, entries: Entries, numbers: Numbers, options: ReadOptions) -> None:
    faults, values, cells = Faults(table, entries.rows), numbers.values, entries.ratings
    faults.add(entries.too_short, "too few fields")
    faults.add_too_long(entries.too_long)
    faults.add(~entries.users.filled() & ~numbers.missing, "no user")
    faults.add(~entries.items.filled() & ~numbers.missing, "no item")
    faults.add_numbers(cells, numbers, "the rating")
    faults.add(np.abs(values) > 1e15, lambda k: f"{quote(cells[k])} is too large for a rating")
    declare = "Declare codes for no answer with --missing CODE"
    if options.implicit:
        faults.add(values < 0, lambda k: f"the count {cells[k]} is negative", f"{declare}.")
    if options.scale:
        low, high = options.scale
        faults.add(
            (values < low) | (values > high),
            lambda k: f"{cells[k]} is outside the scale {low:g} to {high:g}",
            f"{declare}, or widen --scale.",
        )
    elif not options.implicit:  # counts have long tails, and 99 plays are just that
        codes = likely_codes(values)
        flags = " ".join(f"--missing={code:.0f}" for code in codes)
        real = "If the values are real, declare --scale LOW HIGH or, for counts, --implicit."
        faults.add(
            np.isin(values, codes),
            lambda k: f"{cells[k]} is likely a missing-value code",
            f"Declare such codes with {flags}. {real}",
        )
        faults.add(
            far_out(values),
            lambda k: f"{cells[k]} is far from all other ratings",
            f"{declare}, or correct the cell. {real}",
        )
    faults.stop_if_any()


def _rated(table: Table, entries: Entries, numbers: Numbers, options: ReadOptions) -> Mask:
    """The entries that count. A count of zero says no more than the absence of a row."""
    zeros = (numbers.values == 0) & options.implicit
    for which, reason in ((numbers.missing, "empty or marked as missing"), (zeros, "zero")):
        if which.any():
            where = table.grid.where(entries.rows[which])
            table.notes.append(
                f"Not rated, since {reason}: {count(int(which.sum()), 'cell')} ({where})."
            )
    return ~numbers.missing & ~zeros


def _merge(
    table: Table, entries: Entries, values: Floats, keep: Mask, options: ReadOptions
) -> Ratings:
    policy = options.duplicates or ("sum" if options.implicit else "error")
    columns = {
        "user": entries.users.categorical(),
        "item": entries.items.categorical(),
        "rating": values,
    }
    if (times := _times(table, entries, options)) is not None:
        columns["time"] = times
    frame = pd.DataFrame(columns, copy=False)
    try:
        ratings = Ratings.from_frame(frame if keep.all() else frame[keep], policy)
    except ConflictError as conflict:
        pair = keep & (columns["user"] == conflict.user) & (columns["item"] == conflict.item)
        raise FactorscopeError(
            _conflict(table, conflict, entries.rows[pair], values[pair])
        ) from None
    if repeats := int(keep.sum()) - len(ratings):
        outcome = {
            "error": "are the same, so one is kept",
            "latest": "give way to the latest",
            "mean": "are averaged",
            "sum": "are added up",
        }
        table.notes.append(f"Ratings of one pair {outcome[policy]}: {count(repeats, 'repeat')}.")
    return ratings


def _conflict(table: Table, conflict: ConflictError, rows: Ints, values: Floats) -> str:
    others = f" So it is for {count(conflict.pairs - 1, 'more pair')}." * (conflict.pairs > 1)
    return (
        f"User {quote(conflict.user)} gave item {quote(conflict.item)} different ratings: "
        f"{listing([f'{value:g}' for value in values])}, on {table.grid.where(rows)}.{others} "
        "Choose --duplicates latest (which needs different times), mean or, for counts, sum."
    )


def _times(table: Table, entries: Entries, options: ReadOptions) -> Floats | None:
    """Times that cannot be read stop the run only if the user asked for something of them."""
    if entries.times is None:
        return None
    if (times := read_times(entries.times, options.date_format)) is None:
        problem = (
            f"The times in {quote(entries.columns['time'])}, such as {quote(entries.times[0])} on "
            f"{table.grid.where(entries.rows[:1])}, do not all fit one clear format"
        )
        remedy = "Give it with --date-format, as in '%d/%m/%Y %H:%M'."
        if options.duplicates == "latest" or options.date_format or options.time_column:
            raise FactorscopeError(f"{problem}. {remedy}")
        table.notes.append(f"{problem}, so they are not used. {remedy}")
    return times


def _note_oddities(table: Table, ratings: Ratings, options: ReadOptions) -> None:
    """Point to what is probably not meant, but is not ours to change."""
    for role, ids in (("user", ratings.user_ids), ("item", ratings.item_ids)):
        if ids.isin(["NA", "N/A", "#N/A", "NaN", "nan", "NULL", "null"]).any():
            table.notes.append(f"A {role} id reads like a missing value, but is kept as an id.")
        if twins := len(ids) - ids.str.lower().nunique():
            table.notes.append(
                f"Ids that differ only in case are kept apart: {count(twins, f'such {role}')}."
            )
    low, high = ratings.scale
    if low == 0 and high > 1 and not options.scale and (ratings.values == 0).mean() > 0.5:
        table.notes.append("Most ratings are 0. If 0 means not rated, add --missing 0.")
