"""A finished run, read the same way from its folder or from its archive."""

import csv
import hashlib
import io
import json
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path, PurePosixPath, PureWindowsPath

from factorscope.bundle import OURS
from factorscope.errors import FactorscopeError
from factorscope.provenance.manifest import NAME, Manifest

CRATE = "ro-crate-metadata.json"
# Far above any real run; a zip file can claim much more than it weighs.
MOST_BYTES, MOST_BYTES_IN_MEMORY = 8 * 2**30, 2**29
_DAMAGE = zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError


class StoredRun:
    """Nothing is ever extracted, and no path that leaves the run is followed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        if not path.exists():
            raise FactorscopeError(f"There is no folder or archive {path}.")
        self._zip = None if path.is_dir() else _open_zip(path)
        self._root = path if self._zip is None else zipfile.Path(self._zip)
        if not self.has(NAME):
            raise FactorscopeError(f"{path} has no {NAME}, so it is not a finished run.")
        self.manifest = Manifest.parse(self.read(NAME), path)
        _refuse_escapes([*self.manifest.outputs, *self.manifest.private], path)

    def has(self, name: str) -> bool:
        return (self._root / name).is_file()

    def read(self, name: str) -> bytes:
        try:
            with (self._root / name).open("rb") as file:
                content: bytes = file.read(MOST_BYTES_IN_MEMORY + 1)
        except _DAMAGE as error:
            raise FactorscopeError(f"{name} in {self.path} is damaged: {error}") from None
        if len(content) > MOST_BYTES_IN_MEMORY:
            raise FactorscopeError(f"{name} in {self.path} is over {MOST_BYTES_IN_MEMORY:,} bytes.")
        return content

    def rows(self, name: str) -> list[dict[str, str]]:
        """A table's cells as text."""
        return list(csv.DictReader(io.StringIO(self.read(name).decode(), newline="")))

    def faults(self) -> list[str]:
        """A line for each file that is missing, altered or, in an archive, unaccounted for."""
        listed = self.manifest.outputs | self.manifest.private
        # Only the folder that a run was made in must have its private files.
        optional = set() if (self.path / OURS).is_dir() else set(self.manifest.private)
        faults = []
        for name, sha256 in listed.items():
            if self.has(name) and self._digest(name) != sha256:
                faults.append(f"altered: {name}")
            elif not self.has(name) and name not in optional:
                faults.append(f"missing: {name}")
        if self._zip is not None:
            files = [name for name in self._zip.namelist() if not name.endswith("/")]
            faults += [
                f"not in the manifest: {n}" for n in files if n not in {*listed, NAME, CRATE}
            ]
        return faults + list(self._crate_faults())

    def _crate_faults(self) -> Iterator[str]:
        """The manifest vouches for the other files, and the crate for the manifest."""
        if not self.has(CRATE):
            return
        try:
            described = {entity["@id"]: entity for entity in json.loads(self.read(CRATE))["@graph"]}
            if described[NAME]["sha256"] != self._digest(NAME):
                yield f"altered: {NAME}"
        except (ValueError, KeyError, TypeError):
            yield f"altered: {CRATE}"

    def _digest(self, name: str) -> str | None:
        digest = hashlib.sha256()
        try:
            with (self._root / name).open("rb") as file:
                while block := file.read(2**20):
                    digest.update(block)
        except _DAMAGE:
            return None
        return digest.hexdigest()


def _open_zip(path: Path) -> zipfile.ZipFile:
    try:
        archive = zipfile.ZipFile(path)
    except _DAMAGE:
        raise FactorscopeError(f"{path} is not a zip file, or is cut short.") from None
    _refuse_escapes(archive.namelist(), path)
    if twice := [name for name, count in Counter(archive.namelist()).items() if count > 1]:
        raise FactorscopeError(f"{path} holds {twice[0]!r} more than once.")
    if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
        raise FactorscopeError(f"{path} unpacks to more than the limit of {MOST_BYTES:,} bytes.")
    return archive


def _refuse_escapes(names: list[str], path: Path) -> None:
    for name in names:
        if any(p.anchor or ".." in p.parts for p in (PurePosixPath(name), PureWindowsPath(name))):
            raise FactorscopeError(f"{path} names {name!r}, a path that leads outside it.")
