"""`factorscope reproduce`."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from factorscope.cli.terminal import say


class PassingCommand(TyperCommand):
    """A command that keeps what follows `--` for Snakemake."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        cut = args.index("--") if "--" in args else len(args)
        ctx.obj = args[cut + 1 :]
        return super().parse_args(ctx, args[:cut])


Cores = Annotated[int | None, typer.Option(min=1, metavar="N", help="Cores to use. [default: all]")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="List the jobs that would run, and why.")]
Seed = Annotated[
    int | None, typer.Option(metavar="N", help="The seed of all randomness. [default: 0]")
]


def reproduce(
    context: typer.Context,
    studies: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[STUDY]...",
            help="affect, implicit, nmf, lowrank, ladder (the default: these five), calibration.",
        ),
    ] = None,
    quick: Annotated[bool, typer.Option("--quick", help="Small grids and few draws.")] = False,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The output folder.")] = Path(
        "results/latest"
    ),
    config: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Settings in YAML, or an archive to run again."),
    ] = None,
    cores: Cores = None,
    seed: Seed = None,
    dry_run: DryRun = False,
    strict: Annotated[
        bool, typer.Option("--strict", help="Stop if a data set cannot be had.")
    ] = False,
) -> None:
    """Run the studies and judge their claims. Arguments after -- go to Snakemake."""
    from factorscope.cli.summary import print_findings, print_verdicts
    from factorscope.config import load_settings, read_yaml
    from factorscope.provenance.stored import StoredRun
    from factorscope.workflow.launch import launch

    if config and (config.is_dir() or config.suffix.lower() == ".zip"):
        overrides = StoredRun(config).manifest.settings
    else:
        overrides = read_yaml(config) if config else {}
    flags = {
        "studies": studies or None,
        "quick": quick or None,
        "strict": strict or None,
        "seed": seed,
    }
    overrides |= {name: value for name, value in flags.items() if value is not None}
    settings = load_settings(overrides, config.absolute().parent if config else Path.cwd())
    arguments = [*context.obj, *["--dry-run"] * dry_run]
    launch(settings, out, cores, arguments)
    if ran(arguments, out):
        (print_verdicts if settings.command == "reproduce" else print_findings)(out)
        say(f"Report: {out / 'report.html'}")


def ran(arguments: list[str], out: Path) -> bool:
    """Whether Snakemake made results, and did not just describe the workflow."""
    describing = (
        "-n",
        "--dry",
        "--dag",
        "--rulegraph",
        "--filegraph",
        "--list",
        "--summary",
        "--report",
    )
    return (out / "manifest.json").is_file() and not any(
        a.startswith(describing) for a in arguments
    )
