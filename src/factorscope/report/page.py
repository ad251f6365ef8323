"""The step that makes `report.html`: one page, with its figures inside it."""

import base64
import io
from collections import defaultdict
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd
from PIL import Image

from factorscope.digests import PACKAGE
from factorscope.storage import read_json, read_table


def run(files: list[Path], template: str, context: dict[str, Any]) -> dict[str, str]:
    """Templates see each file by its folder and name: `affect/tables/sweep.csv` is
    `tables.affect.sweep`, and `claims.csv` is `claims`."""
    root = min(files, key=lambda path: len(path.parts)).parent
    tables: dict[str, dict[str, pd.DataFrame]] = defaultdict(dict)
    names = {path.relative_to(root).as_posix(): path for path in files}
    for name, path in names.items():
        if path.suffix == ".csv" and "/" in name:
            tables[name.partition("/")[0]][path.stem] = read_table(path)
        elif path.suffix in (".csv", ".json") and "/" not in name:
            context[path.stem] = (read_table if path.suffix == ".csv" else read_json)(path)
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader([PACKAGE / "report/templates", PACKAGE / "studies"]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.filters.update(number=number, span=span, where=where)
    environment.globals.update(context, tables=tables, files=names, image=image)
    return {"page": environment.get_template(template).render()}


def number(value: Any, decimals: int = 2) -> str:
    """A table's cell or a figure in prose. Small values keep one significant digit."""
    if pd.isna(value):
        return "–"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if not isinstance(value, float):
        return f"{value:,}" if isinstance(value, int) else str(value)
    tiny = 0 < abs(value) < 0.5 * 10**-decimals and decimals > 1
    return (f"{value:.1g}" if tiny else f"{value:z,.{decimals}f}").replace("-", "−")


def span(values: Any, decimals: int = 2) -> str:
    """ "0.73 to 0.78", or one number if the least and the greatest look the same."""
    column = pd.Series(list(values), dtype=float)
    ends = (number(float(end), decimals) for end in (column.min(), column.max()))
    return " to ".join(dict.fromkeys(ends))


def where(table: pd.DataFrame, **values: Any) -> pd.DataFrame:
    """The rows in which each named column has the given value, or one of a list of them."""
    for column, value in values.items():
        table = table[table[column].isin(value if isinstance(value, list) else [value])]
    return table


def image(path: Path) -> str:
    """A figure as a data address. A palette makes it a third of the size and looks the same."""
    with Image.open(path) as picture:
        small = picture.convert("RGB").quantize(256, Image.Quantize.FASTOCTREE)
    small.save(buffer := io.BytesIO(), "PNG")
    return f"data:image/png;base64,{base64.b64encode(buffer.getvalue()).decode()}"
