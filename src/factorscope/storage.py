"""The files between steps: reading inputs, and writing outputs whole or not at all."""

import json
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pandas as pd
import pydantic_core

from factorscope.data.ratings import Ratings

TEXT_COLUMNS = ("user", "item", "related", "because", "title", "dataset", "attribute", "axis")
# A spreadsheet would run such a cell as a formula, unless it is just a number or a list of them.
_NUMBER = r"[-+]?[\d.]+(?:[eE][-+]?\d+)?"
_FORMULA = re.compile(rf"(?!{_NUMBER}(?:;{_NUMBER})*\Z)'*[=+\-@\t\r]")
_NO_DATE = {".pdf": {"CreationDate": None}, ".png": {}}


def read_table(path: Path) -> pd.DataFrame:
    if path.suffix == ".parquet":
        return pd.read_parquet(path)
    text = dict.fromkeys(TEXT_COLUMNS, "str")
    table = pd.read_csv(path, dtype=text, keep_default_na=False, na_values=[""])
    return _map_text(table, lambda cell: cell.removeprefix("'") if _FORMULA.match(cell) else cell)


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def write(value: Any, path: Path) -> None:
    """Write ratings, a table, a figure, text or bytes; call a function with the path; else JSON."""
    with atomic(path) as partial:
        if isinstance(value, Ratings):
            _with_categories(value).to_parquet(partial, index=False)
        elif isinstance(value, pd.DataFrame) and path.suffix == ".parquet":
            value.to_parquet(partial, index=False)
        elif isinstance(value, pd.DataFrame):
            inert = _map_text(value, lambda cell: f"'{cell}" if _FORMULA.match(cell) else cell)
            inert.to_csv(partial, index=False, float_format="%.6g", lineterminator="\n")
        elif path.suffix in _NO_DATE:
            value.savefig(partial, metadata=_NO_DATE[path.suffix])
            value.set_layout_engine("none")  # its other formats keep this layout
        elif isinstance(value, str | bytes):
            partial.write_bytes(value.encode() if isinstance(value, str) else value)
        elif callable(value):
            value(partial)
        else:
            plain = pydantic_core.to_json(value, indent=1, fallback=lambda array: array.tolist())
            partial.write_bytes(plain + b"\n")


@contextmanager
def atomic(path: Path, replace: bool = True) -> Iterator[Path]:
    """A path to write to, which takes the place of `path` only once it is complete on disk."""
    partial = path.with_name(f".partial-{os.getpid()}-{path.name}")
    try:
        yield partial
        with partial.open("rb") as file:
            os.fsync(file.fileno())
        if not replace and path.exists():
            raise FileExistsError(f"{path} has appeared in the meantime.")
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _with_categories(ratings: Ratings) -> pd.DataFrame:
    """Each id is stored once, which makes ten million rows quick to write and to read."""
    columns = {
        "user": pd.Categorical.from_codes(ratings.users, ratings.user_ids),
        "item": pd.Categorical.from_codes(ratings.items, ratings.item_ids),
        "rating": ratings.values,
    }
    return pd.DataFrame(columns if ratings.times is None else columns | {"time": ratings.times})


def _map_text(table: pd.DataFrame, change: Callable[[str], str]) -> pd.DataFrame:
    def on_text(cell: Any) -> Any:
        return change(cell) if isinstance(cell, str) else cell

    table = table.copy()
    for name in table.select_dtypes(exclude=["number", "bool"]):
        table[name] = table[name].map(on_text)
    return table.rename(columns=on_text)
