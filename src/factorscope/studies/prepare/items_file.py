"""A file of item attributes in an ordinary format."""

from pathlib import Path

import pandas as pd

from factorscope.data.reading.items import read_items
from factorscope.data.reading.options import ItemOptions
from factorscope.errors import FactorscopeError


def run(files: list[Path], options: ItemOptions, group: str | None) -> dict[str, pd.DataFrame]:
    """The attributes, with the column of themes called `theme`. No file is no attributes."""
    if not files:
        return {"table": pd.DataFrame({"item": pd.Series(dtype="str")})}
    items = read_items(files[0], **options.model_dump())
    if group:
        named = [column for column in items if column.casefold() == group.casefold()]
        if not named:
            raise FactorscopeError(
                f"{files[0].name} has no column {group!r} to group by; it has {', '.join(items)}."
            )
        items = items.rename(columns={"theme": "theme (not grouped by)", named[0]: "theme"})
    return {"table": items.reset_index()}
