"""One table of a public data set, through its own reader."""

from importlib import import_module
from pathlib import Path

import pandas as pd

from factorscope.data.public.source import Source


def run(
    files: list[Path], reader: str, part: str, encodings: dict[str, str], seed: int
) -> dict[str, pd.DataFrame]:
    source = Source({path.name: path for path in files}, encodings, seed)
    table = getattr(import_module(reader), part)(source)
    # Categories keep ids as text at the cost of integers.
    for column in {"user", "item"} & set(table):
        ids = table[column].astype("category")
        ids = ids.cat.rename_categories(ids.cat.categories.astype("str"))
        table = table.assign(**{column: ids if part == "ratings" else ids.astype("str")})
    return {"table": table}
