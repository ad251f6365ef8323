"""From a path to a grid. The first bytes tell the format, since names often lie."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa

from factorscope.data.reading.delimited import prepare, read_delimited
from factorscope.data.reading.grid import Grid
from factorscope.data.reading.limits import check_size
from factorscope.data.reading.options import FileOptions
from factorscope.data.reading.parquet import read_parquet
from factorscope.data.reading.workbooks import read_workbook
from factorscope.errors import FactorscopeError


def read_grid(path: Path, options: FileOptions, usual_sheets: set[str]) -> Grid:
    grid = _grid(path, options, usual_sheets)
    pa.default_memory_pool().release_unused()  # what follows is NumPy's work
    return grid


def _grid(path: Path, options: FileOptions, usual_sheets: set[str]) -> Grid:
    data = _contents(path)
    if not data or data.isspace():
        raise FactorscopeError("The file is empty.")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return read_workbook(data, options, usual_sheets)
    if data.startswith(b"PAR1") and data.endswith(b"PAR1"):
        return read_parquet(data)
    text = prepare(data, options)
    del data  # a large file is not held twice while it is parsed
    return read_delimited(text)


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Say which file an error is about."""
    try:
        yield
    except FactorscopeError as error:
        raise FactorscopeError(f"{path.name or path}: {error}") from None


def _contents(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise FactorscopeError("This is not a file." if path.exists() else "No such file.")
        check_size(path.stat().st_size, "bytes")
        data = path.read_bytes()
        if not data.startswith(b"\x1f\x8b"):
            return data
        with gzip.open(io.BytesIO(data)) as stream:
            while stream.read(1 << 24):  # measured first, so that a refusal costs no memory
                check_size(stream.tell(), "bytes")
        return gzip.decompress(data)
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise FactorscopeError(f"The file cannot be read ({cause}).") from None
