"""Long tables: one rating a row."""

from factorscope.data.reading.entries import Entries, constant
from factorscope.data.reading.names import ROLES, key
from factorscope.data.reading.options import ReadOptions
from factorscope.data.reading.table import Table
from factorscope.data.reading.wording import listing
from factorscope.errors import FactorscopeError


def is_long(table: Table, options: ReadOptions) -> bool:
    """A wide sheet has one row a user, so its first column of ids does not repeat."""
    if options.item_columns or options.user_column == "none":
        return False
    if table.header is None or options.rating_column or options.time_column:
        return True
    # A wide sheet's items may be words like "book" and "star", so most names prove nothing.
    users, items = table.candidates("user"), table.candidates("item")
    columns = [column for column in table.columns if not table.is_row_number(column)]
    if any(key(table.names[column]) in ROLES["rating"][0] for column in columns):
        return True
    if len(columns) <= 3 or (users and items and not table.holds_numbers(items[0])):
        return True
    if items and len(columns) <= 4 and table.candidates("rating"):
        return True
    first = (users or [c for c in columns if not table.holds_numbers(c)] or table.columns)[0]
    ids = table.cells(first).distinct()
    n_filled = int(ids.filled().sum())
    repeats = n_filled - (len(ids.texts) - (n_filled < len(ids)))
    # In a sheet of many columns, a few repeats are people who took part twice.
    return repeats > 0 and (len(columns) <= 4 or 4 * repeats >= n_filled)


def read_long(table: Table, options: ReadOptions) -> Entries:
    roles = _roles(table, options)
    cells = {role: table.cells(column) for role, column in roles.items()}
    if "rating" not in roles:
        table.notes.append("There is no column of counts, so each row counts once.")
    if unused := [column for column in table.columns if column not in roles.values()]:
        table.notes.append(f"Columns that are not used: {table.labels(unused)}.")
    table.note_short_rows()
    return Entries(
        layout="long",
        columns={role: table.label(column) for role, column in roles.items()},
        rows=table.rows,
        users=cells["user"],
        items=cells["item"],
        ratings=cells.get("rating") or constant("1", len(table.rows)),
        times=cells.get("time"),
        too_short=table.too_short(max(column for role, column in roles.items() if role != "time")),
        too_long=table.too_long(),
    )


def _roles(table: Table, options: ReadOptions) -> dict[str, int]:
    found = {role: table.find(role) for role in ("user", "item", "rating", "time")}
    roles = {role: column for role, column in found.items() if column is not None}
    if len(set(roles.values())) < len(roles):
        raise FactorscopeError("One column has two roles. Name each with its own --*-column.")
    free = [c for c in table.columns if c not in roles.values() and not table.is_row_number(c)]
    if table.header is None and not roles:
        roles = _by_position(table, options)
    elif table.header is not None and len(free) == 1:
        absent = [role for role in ("user", "item", "rating") if role not in roles]
        if absent == ["rating"] and (options.implicit or not table.holds_numbers(free[0])):
            absent = []  # a log of events needs no count, so the column could be anything
        if len(absent) == 1:
            roles[absent[0]] = free[0]
            table.notes.append(f"{table.labels(free)}, the one column left, is the {absent[0]}.")
    numeric = [c for c in free if c not in roles.values() and table.holds_numbers(c)]
    if options.implicit and numeric and {"user", "item", "rating"} - set(roles) == {"rating"}:
        raise FactorscopeError(
            f"There may be counts in {table.labels(numeric)}. Name them with --rating-column or, "
            "if each row counts once, leave them out with --ignore-columns."
        )
    needed = ["user", "item"] if options.implicit else ["user", "item", "rating"]
    if absent := [role for role in needed if role not in roles]:
        flags = ", ".join(options.flag(f"{role}_column") for role in absent)
        otherwise = (
            "If each row is one event, such as a play, add --implicit."
            if absent == ["rating"]
            else "If each row is one user, add --layout wide (and --user-column none if no column "
            "has ids)."
        )
        raise FactorscopeError(
            f"It is not clear which column holds the {listing(absent)}. The columns are "
            f"{table.labels(table.columns)}. Choose by name or number with {flags}. {otherwise}"
        )
    return roles


def _by_position(table: Table, options: ReadOptions) -> dict[str, int]:
    """MovieLens's order, if the columns look the part: user, item, rating, time."""
    columns = [column for column in table.columns if not _is_stray(table, column)]
    times = [column for column in columns[2:] if _holds_times(table, column)]
    others = [column for column in columns if column not in times]
    if len(times) > 1 or not 2 <= len(others) <= 3:
        return {}
    users = table.cells(others[0]).distinct()
    if len(users.texts) == len(users) and not (times or options.layout):
        return {}  # no user has two rows, so this may be a wide sheet
    roles = dict(zip(("user", "item", "rating"), others, strict=False))
    roles |= {"time": times[0]} if times else {}
    order = ", ".join(sorted(roles, key=roles.__getitem__))
    table.notes.append(f"There is no header, so the columns are taken to be: {order}.")
    return roles


def _is_stray(table: Table, column: int) -> bool:
    """A column that only overlong rows reach; those are reported as such."""
    return bool(2 * table.too_short(column).sum() > len(table.rows))


def _holds_times(table: Table, column: int) -> bool:
    """Times are long: nine digits since 1973, and eight signs or more as dates."""
    texts = table.sample(column)
    return bool(texts) and all(
        len(text.partition(".")[0]) >= 8 or text.count(".") == 2 for text in texts
    )
