"""`factorscope inspect`: print what was read from a file."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from factorscope.cli.options import with_reading_options
from factorscope.cli.terminal import say


@with_reading_options
def inspect(
    ratings: Annotated[Path, typer.Argument(help="A long table or a wide sheet of ratings.")],
    items: Annotated[Path | None, typer.Option(help="A file of item attributes.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    *,
    reading: dict[str, Any],
    item_reading: dict[str, Any],
) -> None:
    """Show how a file of ratings is read: layout, columns, scale, counts and what was skipped."""
    from factorscope.data.reading.items import match_items, read_items
    from factorscope.data.reading.options import ReadOptions
    from factorscope.data.reading.ratings import examine

    read = examine(ratings, ReadOptions.of(**reading))
    facts = read.facts()
    facts["notes"] += read.remarks
    if items is not None:
        attributes = read_items(items, **item_reading)
        match = match_items(attributes, read.ratings.item_ids)
        kinds = {name: _kind(name, values) for name, values in attributes.items()}
        facts |= {"attributes": kinds, "match": match.counts}
        facts["notes"] += attributes.attrs["notes"] + match.notes
    if as_json:
        typer.echo(json.dumps(facts, indent=2))
    else:
        say(*_lines(facts))


def _kind(name: str, values: Any) -> str:
    if name == "title":
        return "names"
    if values.dtype == float:
        return "numbers"
    return "lists" if values.str.contains("|", regex=False).any() else "categories"


def _lines(facts: dict[str, Any]) -> Iterator[str]:
    for name, value in facts.items():
        if name != "notes" and value is not None:
            shown = repr(value) if name in ("separator", "decimal") else _shown(value)
            yield f"{name.replace('_', ' '):<14}{shown}"
    if facts["notes"]:
        yield ""
        yield from facts["notes"]


def _shown(value: Any) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case int():
            return f"{value:,}"
        case float():
            return f"{value:g}"
        case [low, high]:
            return f"{low:g} to {high:g}"
        case dict():
            return ", ".join(f"{name}: {_shown(part)}" for name, part in value.items())
    return str(value)
