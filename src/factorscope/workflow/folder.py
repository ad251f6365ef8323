"""The output folder: making sure that it is ours, that we are alone in it, and what to trust."""

import base64
import fcntl
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from factorscope.errors import FactorscopeError

OURS = ".factorscope"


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
    """Keep other runs out for as long as the returned file is open.

    The system frees the lock when its owner dies, so unlike Snakemake's it is never left behind.
    """
    file = (folder / OURS / "lock").open("w")
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        file.close()
        raise FactorscopeError(f"Another run is at work in {folder}; wait for it to end.") from None
    return file


def unrecorded(folder: Path) -> Iterator[str]:
    """The files of which Snakemake has no record. It would trust them, whatever made them."""
    records = folder / ".snakemake" / "metadata"
    for path in [*folder.glob("[!.]*"), *folder.glob("[!.]*/**/*")]:
        name = path.relative_to(folder).as_posix()
        record = records / base64.urlsafe_b64encode(name.encode()).decode()
        if path.is_file() and not name.startswith("logs/") and not record.exists():
            yield name
