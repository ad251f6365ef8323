"""The axes against the items' attributes, with an account of what was read and what matched."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from factorscope.data.reading.items import match_items
from factorscope.factors.interpret import link_axes
from factorscope.factors.taste import Taste
from factorscope.report.latex import latex


def run(
    taste: Path, table: pd.DataFrame, read: dict[str, Any], has_items: bool, group: str | None
) -> dict[str, object]:
    axes, attributes = Taste.from_bytes(taste.read_bytes()), table.set_index("item")
    if group:
        attributes = attributes.rename(columns={"theme": group})
    found = link_axes(axes, attributes if has_items else None, group)
    if has_items:
        joining = table.attrs["notes"] + match_items(attributes, axes.rated_items).notes
        found = replace(found, notes=joining + found.notes)
    titles = attributes.get("title", pd.Series()).dropna()
    return {
        **found.tables(),
        "all_findings": found.findings,
        "findings_latex": latex(found.findings.drop(columns=["p", "detectable"]), decimals=3),
        "facts": read,
        "titles": titles[titles.index.isin(axes.rated_items)].to_dict(),
    }
