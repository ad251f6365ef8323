"""The options that say how to read files, declared once for every command that reads them."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any

import typer

_TEXT, _TEXTS = str | None, list[str] | None
_Options = dict[str, tuple[Any, str | None, str]]

# name: type, placeholder, help. The names are the fields of ReadOptions and ItemOptions.
_ANY_FILE: _Options = {
    "sheet": (_TEXT, "NAME", "The sheet of a workbook."),
    "encoding": (_TEXT, "NAME", "The encoding, unless UTF-8, UTF-16 or Windows-1252."),
    "separator": (_TEXT, "TEXT", "What separates the columns, such as ';' or tab."),
    "decimal": (_TEXT, ".|,", "The decimal mark."),
    "header_line": (int | None, "N", "The line with the columns' names; 0 for none."),
    "missing": (_TEXTS, "CODE", "A code for no value, such as -99. Repeat for more."),
    "ignore_columns": (_TEXTS, "PATTERN", "Columns to leave out. Repeat for more."),
    "item_column": (_TEXT, "COLUMN", "The items' ids, by name or number."),
}
_RATINGS: _Options = {
    "implicit": (bool, None, "The values are counts, such as plays, and repeats add up."),
    "scale": (tuple[float, float] | None, "LOW HIGH", "The lowest and highest possible rating."),
    "duplicates": (_TEXT, "POLICY", "For a pair rated twice: error, latest, mean or sum."),
    "layout": (_TEXT, "LAYOUT", "long, wide (a row a user) or transposed (a row an item)."),
    "user_column": (_TEXT, "COLUMN", "The users' ids; none numbers a wide sheet's rows."),
    "rating_column": (_TEXT, "COLUMN", "The ratings of a long table."),
    "time_column": (_TEXT, "COLUMN", "The times of a long table."),
    "item_columns": (_TEXTS, "PATTERN", "A wide sheet's items, as 'Q1_*'. Repeat for more."),
    "date_format": (_TEXT, "FORMAT", "How times are written, as '%d/%m/%Y'."),
    **_ANY_FILE,
}
_ITEMS: _Options = {
    "title_column": (_TEXT, "COLUMN", "The items' names."),
    "categorical": (_TEXTS, "PATTERN", "Columns whose numbers are labels. Repeat for more."),
    **_ANY_FILE,
}
_FOR_ITEMS = {name: f"items_{name}" for name in _ITEMS} | {"item_column": "items_id_column"}
_GROUPS = {"reading": {name: name for name in _RATINGS}, "item_reading": _FOR_ITEMS}


def with_reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a Typer command the reading options.

    The command declares the keyword-only parameters `reading` and `item_reading`, and gets in
    them the options that were set, as dicts for `ReadOptions.of` and `ItemOptions.of`.
    """
    signature = inspect.signature(command, eval_str=True)
    parameters = [
        *(each for each in signature.parameters.values() if each.name not in _GROUPS),
        *(_parameter(name, *about) for name, about in _RATINGS.items()),
        *(_parameter(_FOR_ITEMS[name], *about, "For --items. ") for name, about in _ITEMS.items()),
    ]

    @functools.wraps(command)
    def wrapper(**arguments: Any) -> None:
        for group, spelled in _GROUPS.items():
            values = {name: arguments.pop(parameter) for name, parameter in spelled.items()}
            arguments[group] = {name: value for name, value in values.items() if value is not None}
        command(**arguments)

    wrapper.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
    wrapper.__annotations__ = {each.name: each.annotation for each in parameters}
    return wrapper


def _parameter(
    name: str, kind: Any, metavar: str | None, text: str, topic: str = ""
) -> inspect.Parameter:
    option = typer.Option("--" + name.replace("_", "-"), metavar=metavar, help=topic + text)
    return inspect.Parameter(
        name,
        inspect.Parameter.KEYWORD_ONLY,
        default=False if kind is bool else None,
        annotation=Annotated[kind, option],
    )
