"""What the terminal says at the end of a run."""

import json
import os
import shlex
from collections import Counter, defaultdict
from pathlib import Path

from rich.console import Console
from rich.table import Table
from rich.text import Text

from factorscope.bundle import ROOT
from factorscope.cli.terminal import say
from factorscope.provenance.compare import compare
from factorscope.provenance.manifest import NAME
from factorscope.provenance.stored import StoredRun

REFERENCE = ROOT / "results/reference"
SHOWN = 12
_COLOURS = {"replicated": "blue", "reproduced": "blue", "inconclusive": "dim", "not run": "dim"}


def print_verdicts(out: Path) -> None:
    run, console = StoredRun(out), Console(markup=False, highlight=False)
    verdicts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for row in run.rows("claims.csv"):
        verdicts[row["id"], row["claim"]][row["verdict"]] += 1
    table = Table("id", "claim", "verdicts", box=None, pad_edge=False)
    for (id_, claim), counts in verdicts.items():
        words = [
            Text(f"{count} " * (counts.total() > 1) + verdict, _COLOURS.get(verdict, "red"))
            for verdict, count in counts.most_common()
        ]
        table.add_row(id_, claim, Text(", ").join(words))
    if verdicts:
        console.print(table, "")
    for name, dataset in run.manifest.inputs.items():
        if dataset["missing"]:
            say(f"{name} could not be had. {dataset['missing']}")
    if (REFERENCE / NAME).is_file():
        say(_against_reference(run))


def _against_reference(run: StoredRun) -> str:
    result = compare(run, StoredRun(REFERENCE))
    if not result.differences:
        agree = f"all {result.verdicts} verdicts and {result.tables} tables agree"
        return f"Against the reference run: {agree}."
    kinds = ", ".join(dict.fromkeys(cause.split()[0] for cause in result.causes))
    why = f"what differs: {kinds}" if kinds else "settings, data, code and libraries are the same"
    why = "this is a quick run" if run.manifest.settings["quick"] else why
    return (
        f"Against the reference run: {result.changed_verdicts} of {result.verdicts} verdicts "
        f"differ, and {len(result.differences)} results in all ({why}). For the list: "
        f"factorscope verify {shlex.join([str(run.path), '--against', os.path.relpath(REFERENCE)])}"
    )


def print_findings(out: Path) -> None:
    run = StoredRun(out)
    facts = json.loads(run.read("facts.json"))
    read = "Read {ratings:,} ratings by {users:,} users of {items:,} items; mean {mean:.4g}."
    say(read.format(**facts))
    say(*facts["notes"], *(row["note"] for row in run.rows("factors/tables/notes.csv")))
    for block in run.rows("factors/tables/blocks.csv"):
        if block["interpreted"] == "True":
            say(f"Block {block['block']}: axes of taste kept: {block['axes_kept']}.")
    found = [row for row in run.rows("findings.csv") if row["significant"] == "True"]
    for row in sorted(found, key=lambda row: -abs(float(row["r"])))[:SHOWN]:
        axis = "average liking" if row["axis"] == "mean" else f"axis {row['axis']}"
        numbers = f"r = {float(row['r']):.2f}, adjusted p = {float(row['p_adjusted']):.2g}"
        say(f"  Block {row['block']}, {axis} follows {row['attribute']} ({numbers})")
    if len(found) > SHOWN:
        say(f"  and {len(found) - SHOWN} more in findings.csv")
    board = run.rows("models/tables/comparison.csv")
    level = [row["model"] for row in board if float(row["low"]) <= 0]
    tie = f"; no clear winner among {', '.join(level)}, so the simplest" * (len(level) > 1)
    say(f"Model: {level[0]}{tie}.")
