"""The axes of taste against the affective norms, as `factorscope analyze` would test them."""

from pathlib import Path

import pandas as pd

from factorscope.factors.interpret import link_axes
from factorscope.factors.taste import Taste
from factorscope.studies.affect.norms import AFFECT


def run(
    taste: Path, attributes: pd.DataFrame, name: str, simulated: bool
) -> dict[str, pd.DataFrame]:
    wanted = [column for column in attributes if column.lower() in (*AFFECT, "title", "theme")]
    norms = attributes.set_index("item")[wanted]
    group = "theme" if "theme" in norms else None
    tables = link_axes(Taste.from_bytes(taste.read_bytes()), norms, group).tables()
    tables["method"] = tables["method"].assign(simulated=simulated)
    return {f"taste_{part}": table.assign(dataset=name) for part, table in tables.items()}
