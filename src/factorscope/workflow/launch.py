"""Starting Snakemake from the command line, and turning its chatter into progress or a cause."""

import json
import os
import re
import signal
import subprocess
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from factorscope.bundle import OURS, ROOT
from factorscope.config import RunSettings
from factorscope.digests import text_digest
from factorscope.errors import FactorscopeError
from factorscope.parallel import available_cores
from factorscope.workflow.folder import adopt


def launch(
    settings: RunSettings, out: Path, cores: int | None, arguments: Sequence[str] = ()
) -> None:
    """Run the workflow in `out`. With `arguments` of the user's, Snakemake speaks for itself."""
    out = out.absolute()
    adopt(out, settings.command)
    text = json.dumps(settings.model_dump(mode="json"))
    configfile = out / OURS / settings.command / f"settings-{text_digest(text)[:16]}.json"
    if not configfile.exists() or configfile.read_text() != text:
        configfile.write_text(text)
    options = {
        "--snakefile": ROOT / "Snakefile",
        "--workflow-profile": ROOT / "profiles/default",
        "--directory": out,
        "--configfile": configfile,
        "--cores": cores or available_cores(),
    }
    snakemake = [sys.executable, "-P", "-m", "snakemake"]
    snakemake += [*(str(word) for option in options.items() for word in option), *arguments]
    if folder := os.environ.get("FACTORSCOPE_DATA"):
        os.environ["FACTORSCOPE_DATA"] = str(Path(folder).absolute())
    if arguments:
        if subprocess.run(snakemake).returncode:
            raise FactorscopeError("Snakemake stopped; its messages are above.")
        return
    with subprocess.Popen(
        snakemake, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
    ) as process:
        try:
            output = _follow(process.stdout or [])
        except KeyboardInterrupt:
            process.send_signal(signal.SIGINT)
            process.communicate()
            raise
    if process.returncode:
        raise FactorscopeError(_cause(output, out))


def _follow(lines: Iterable[str]) -> str:
    """Show how far the run is, and return all that Snakemake said."""
    console, output = Console(stderr=True, markup=False, highlight=False, soft_wrap=True), []
    columns = (
        BarColumn(),
        MofNCompleteColumn(),
        TimeElapsedColumn(),
        TextColumn("{task.description}"),
    )
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task, rule = bar.add_task("planning", total=None), ""
        for line in lines:
            output.append(line)
            if line.startswith(("Getting ", "Could not get ", "Waiting for another", "Edited by")):
                console.print(line.rstrip())
            elif started := re.match(r"(?:local)?rule (\w+):", line):
                bar.update(task, description=started[1])
            elif finished := re.match(r"Finished jobid: \d+ \(Rule: (\w+)\)", line):
                rule = finished[1]
            elif count := re.match(r"(\d+) of (\d+) steps", line):
                bar.update(task, completed=int(count[1]), total=int(count[2]))
                if not console.is_terminal:
                    console.print(f"[{count[1]}/{count[2]}] {rule}")
            elif line.startswith("Nothing to be done"):
                console.print("Nothing to be done: every result is up to date.")
    return "".join(output)


def _cause(output: str, out: Path) -> str:
    if failed := re.search(r"Error in rule (\w+):.*?\n\s+log: (.+?) \(check", output, re.DOTALL):
        log = out / failed[2]
        said = log.read_text(errors="replace") if log.is_file() else ""
        ours = re.search(r"^Error: (.*)", said, re.DOTALL | re.MULTILINE)
        cause = ours[1] if ours else "\n".join(said.splitlines()[-12:])
        cause = cause.strip() or "It left no message; the disk or the memory may be full."
        return f"{cause}\n(The step {failed[1]} failed. Its log: {log})"
    if ours := re.search(r"^FactorscopeError in .*?\n(.+?)(?:\n  File |\Z)", output, re.S | re.M):
        return ours[1].strip()
    return "Snakemake stopped:\n" + "\n".join(output.splitlines()[-15:])
