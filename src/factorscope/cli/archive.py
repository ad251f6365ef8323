"""`factorscope archive` and `factorscope verify`."""

from pathlib import Path
from typing import Annotated

import typer

from factorscope.cli.terminal import say


def archive(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The output folder of a run.")],
    zip_file: Annotated[Path, typer.Argument(metavar="ARCHIVE.zip", help="A new file.")],
    include_private: Annotated[
        bool,
        typer.Option(
            "--include-private", help="Add the stored model: it holds ratings and user ids."
        ),
    ] = False,
) -> None:
    """Pack a run as one RO-Crate zip file, ready to deposit."""
    from factorscope.digests import file_digest
    from factorscope.provenance.archive import pack

    pack(folder, zip_file, include_private)
    say(f"Wrote {zip_file}", f"SHA-256 {file_digest(zip_file)}")


def verify(
    run: Annotated[Path, typer.Argument(metavar="DIR_OR_ARCHIVE")],
    against: Annotated[
        Path | None, typer.Option(metavar="DIR_OR_ARCHIVE", help="Another run to compare with.")
    ] = None,
    relative: Annotated[float, typer.Option(min=0, help="Relative tolerance of numbers.")] = 1e-3,
    absolute: Annotated[float, typer.Option(min=0, help="Absolute tolerance of numbers.")] = 1e-3,
) -> None:
    """Check a run's files against its manifest, and its results against another run's."""
    from factorscope.provenance.compare import compare
    from factorscope.provenance.stored import StoredRun

    runs, sound = [StoredRun(path) for path in (run, against) if path], True
    for stored in runs:
        if faults := stored.faults():
            sound = False
            _listed(f"{stored.path} does not match its manifest:", faults)
        else:
            say(f"{stored.path}: all {len(stored.manifest.outputs)} files match the manifest.")
    if sound and against:
        result = compare(runs[0], runs[1], relative, absolute)
        _listed("Not run, and so not compared:", result.not_run)
        _listed("The runs were made with another:", result.causes)
        _listed("Results that differ:", result.differences)
        sound = not result.differences
        say(
            f"Compared {result.tables} tables and {result.verdicts} verdicts, within {relative:g} "
            f"(relative) or {absolute:g} (absolute): the runs {'agree' if sound else 'differ'}."
        )
    if not sound:
        raise typer.Exit(1)


def _listed(heading: str, lines: list[str]) -> None:
    if lines:
        say(heading, *(f"  {line}" for line in lines))
