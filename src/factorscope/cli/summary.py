"""What the terminal says at the end of a reproduction."""

import csv
import io
import json
from collections import Counter, defaultdict
from pathlib import Path

from rich.console import Console
from rich.table import Table
from rich.text import Text

_COLOURS = {"replicated": "blue", "reproduced": "blue", "inconclusive": "dim", "not run": "dim"}


def print_verdicts(out: Path) -> None:
    console = Console(markup=False, highlight=False)
    verdicts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for row in csv.DictReader(io.StringIO((out / "claims.csv").read_text("utf-8"))):
        verdicts[row["id"], row["claim"]][row["verdict"]] += 1
    table = Table("id", "claim", "verdicts", box=None, pad_edge=False)
    for (id_, claim), counts in verdicts.items():
        words = [
            Text(
                f"{count} {verdict}" if counts.total() > 1 else verdict,
                _COLOURS.get(verdict, "red"),
            )
            for verdict, count in counts.most_common()
        ]
        table.add_row(id_, claim, Text(", ").join(words))
    if verdicts:
        console.print(table, "")
    for name, dataset in json.loads((out / "manifest.json").read_bytes())["inputs"].items():
        if dataset["missing"]:
            print(f"{name} could not be had. {dataset['missing']}")
    print(f"Report: {out / 'report.html'}")
