"""`factorscope analyze`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from factorscope.cli.options import with_reading_options
from factorscope.cli.reproduce import Cores, DryRun, Seed, ran
from factorscope.cli.terminal import say
from factorscope.errors import FactorscopeError


@with_reading_options
def analyze(
    context: typer.Context,
    ratings: Annotated[Path, typer.Argument(help="A long table or a wide sheet of ratings.")],
    items: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The items' attributes.")
    ] = None,
    group: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="The column of --items with their themes.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="[default: results/analysis-<file's name>]")
    ] = None,
    config: Annotated[Path | None, typer.Option(metavar="FILE", help="Settings in YAML.")] = None,
    cores: Cores = None,
    seed: Seed = None,
    dry_run: DryRun = False,
    *,
    reading: dict[str, Any],
    item_reading: dict[str, Any],
) -> None:
    """Find what the factors in your ratings mean, and which model suits them."""
    from factorscope.cli.summary import print_findings
    from factorscope.config import load_settings, merge, read_yaml
    from factorscope.data.reading.options import ItemOptions, ReadOptions
    from factorscope.workflow.launch import launch

    if absent := [path for path in (ratings, items) if path and not path.is_file()]:
        raise FactorscopeError(f"There is no file {absent[0]}.")
    if group and not items:
        raise FactorscopeError("--group names a column of the attributes, so it needs --items.")
    dataset = {
        "ratings": str(ratings.absolute()),
        "items": items and str(items.absolute()),
        "group": group,
        "ratings_options": ReadOptions.of(**reading),
        "items_options": ItemOptions.of(**item_reading),
    }
    chosen: dict[str, Any] = {
        "studies": ["analyze"],
        "analyze": {"dataset": "own"},
        "datasets": {"own": dataset},
    }
    chosen |= {} if seed is None else {"seed": seed}
    settings = load_settings(merge(read_yaml(config) if config else {}, chosen), Path.cwd())
    out = out or Path(f"results/analysis-{ratings.name.partition('.')[0]}")
    arguments = [*context.obj, *["--dry-run"] * dry_run]
    launch(settings, out, cores, arguments)
    if ran(arguments, out):
        print_findings(out)
        say(f"Report: {out / 'report.html'}")
