"""The output folder: making sure that it is ours, that we are alone in it, and what to trust."""

import base64
import fcntl
import json
import os
import shutil
import sys
import uuid
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import IO

from factorscope.bundle import OURS
from factorscope.digests import file_digest
from factorscope.errors import FactorscopeError


def adopt(folder: Path, command: str) -> None:
    """Mark a new or empty folder as the output of `command`, and refuse anybody else's."""
    mark = folder / OURS / command
    if not mark.is_dir() and folder.exists():
        if not folder.is_dir():
            raise FactorscopeError(f"{folder} is a file; choose a new or empty folder.")
        if any(entry.name not in (".snakemake", ".DS_Store", OURS) for entry in folder.iterdir()):
            raise FactorscopeError(
                f"{folder} holds files that `factorscope {command}` did not put there, and will "
                "not be overwritten; choose a new or empty folder."
            )
    mark.mkdir(parents=True, exist_ok=True)


def lock(folder: Path) -> IO[str]:
    """Wait for any other run to end, and keep others out for as long as the returned file is open.

    The system frees the lock when its owner dies, so unlike Snakemake's it is never left behind.
    """
    file = (folder / OURS / "lock").open("a")
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        print(f"Waiting for another run in {folder} to end.", file=sys.stderr, flush=True)
        fcntl.flock(file, fcntl.LOCK_EX)
    (folder / OURS / "run").write_text(uuid.uuid4().hex)
    return file


def current_run(folder: Path) -> str | None:
    """A name for the latest run to take the lock. Jobs that outlive theirs see it change."""
    path = folder / OURS / "run"
    return path.read_text() if path.exists() else None


def receipt(folder: Path, name: str) -> Path:
    """Where a job leaves the checksum of the output that it wrote."""
    return folder / OURS / "made" / f"{name}.sha256"


def keep_edits(folder: Path, distrusted: Iterable[str]) -> None:
    """Copy each result that was changed by hand into `edited/`, since it will be made again."""
    for name in distrusted:
        if receipt(folder, name).is_file() and not _is_as_made(folder, name):
            kept = folder / "edited" / file_digest(folder / name)[:8] / name
            kept.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(folder / name, kept)
            print(f"Edited by hand, so made again: {name}. Yours is {kept}", file=sys.stderr)


def distrust_unrecorded(folder: Path) -> list[str]:
    """Have Snakemake remake each output that is not on record as it stands, as after a crash.

    Left alone it trusts such a file, whatever code, data or person made it.
    """
    incomplete = folder / ".snakemake/incomplete"
    incomplete.mkdir(parents=True, exist_ok=True)
    distrusted = [
        name
        for name in _outputs(folder)
        if not (_is_recorded(folder, name) and _is_as_made(folder, name))
    ]
    for name in distrusted:
        (incomplete / _key(name)).write_text('{"external_jobid": null}')
    return distrusted


def tidy(folder: Path, studies: Iterable[str], published: Collection[str]) -> None:
    """Remove what a crash left half-written, and results that these studies no longer make."""
    results = _files(folder, *(f"{study}/*/*" for study in studies))
    dropped = [name for name in results if name not in published and _is_recorded(folder, name)]
    for name in [*dropped, *_files(folder, "**/.partial-*")]:
        (folder / name).unlink(missing_ok=True)


def _outputs(folder: Path) -> list[str]:
    """The files that could be outputs of ours."""
    names = _files(folder, "[!.]*", "[!.]*/**/*")
    return [name for name in names if not name.startswith("logs/") and len(_key(name)) < 255]


def _is_as_made(folder: Path, name: str) -> bool:
    made = receipt(folder, name)
    return made.is_file() and made.read_text() == file_digest(folder / name)


def _files(folder: Path, *patterns: str) -> list[str]:
    paths = (path for pattern in patterns for path in folder.glob(pattern))
    return [path.relative_to(folder).as_posix() for path in paths if path.is_file()]


def _key(name: str) -> str:
    """What Snakemake calls its record of a file."""
    return base64.urlsafe_b64encode(os.fsencode(name)).decode()


def _is_recorded(folder: Path, name: str) -> bool:
    try:
        return "params" in json.loads((folder / ".snakemake/metadata" / _key(name)).read_bytes())
    except (OSError, ValueError):
        return False
