"""Excel workbooks, one grid a sheet."""

import io
import re
import zipfile
import zlib
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

from factorscope.data.reading.cells import Cells
from factorscope.data.reading.grid import Grid
from factorscope.data.reading.limits import check_size
from factorscope.data.reading.names import key
from factorscope.data.reading.numbers import is_number
from factorscope.data.reading.options import FileOptions
from factorscope.data.reading.wording import quoted
from factorscope.errors import FactorscopeError

Rows = list[list[Any]]

_FILLED_CELL = re.compile(rb"""\sr=["']([A-Z]{1,7})(\d{1,10})["'][^<>/]{0,99}+>""")


def read_workbook(data: bytes, options: FileOptions, usual_names: set[str]) -> Grid:
    """The sheet that was asked for, or else the only one with a table or with a usual name."""
    sheets = _sheets(data)
    if options.sheet is not None:
        names = [name for name in sheets if name.casefold() == options.sheet.casefold()]
    else:
        names = [name for name, rows in sheets.items() if _holds_table(rows)]
        names = [name for name in names if key(name) in usual_names] or names
        names = names or [name for name, rows in sheets.items() if rows]
        if not names:
            raise FactorscopeError("The workbook is empty.")
    if len(names) != 1:
        raise FactorscopeError(
            f"The workbook has the sheets {quoted(list(sheets))}. "
            f"Choose one of them with {options.flag('sheet')}."
        )
    columns = zip(*sheets[names[0]] or [[""]], strict=True)
    cells = [Cells.of([_text(value) for value in column]) for column in columns]
    return Grid(cells, "excel", sheet=names[0])


def _sheets(data: bytes) -> dict[str, Rows]:
    try:
        if data.startswith(b"PK"):
            _check_unpacked(zipfile.ZipFile(io.BytesIO(data)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [each.name for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        sheets = {name: book.get_sheet_by_name(name, load_merged_cells=False) for name in names}
        return {name: sheet.to_python(skip_empty_area=False) for name, sheet in sheets.items()}
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise FactorscopeError(f"The workbook cannot be read ({error}). Save it again.") from None


def _check_unpacked(archive: zipfile.ZipFile) -> None:
    """Calamine fills the rectangle up to the farthest cell, so a tiny file can be huge."""
    if "xl/workbook.xml" not in archive.namelist():
        raise FactorscopeError("This is not an .xlsx workbook. Unpack it, or save it as one.")
    check_size(sum(part.file_size for part in archive.infolist()), "bytes of Excel")
    shared = b"".join(archive.read(name) for name in archive.namelist() if "sharedStr" in name)
    lengths = {b"%d" % k: len(text) for k, text in enumerate(re.split(rb"<si\b", shared)[1:])}
    cells = text = 0
    for name in archive.namelist():
        part, height, letters = archive.read(name), 0, {b"A"}
        # A shared text is copied into each cell that refers to it.
        text += sum(lengths.get(k, 0) for k in re.findall(rb't="s"[^<>]{0,99}><v>(\d+)', part))
        check_size(text, "bytes of Excel")
        for cell in _FILLED_CELL.finditer(part):
            letters.add(cell[1])
            height = max(height, int(cell[2]))
        last = max(letters, key=lambda column: (len(column), column))
        cells += height * sum((letter - 64) * 26**k for k, letter in enumerate(reversed(last)))
        check_size(cells, "cells of Excel")


def _holds_table(rows: Rows) -> bool:
    """Notes and cover sheets have few rows with a number beside something else."""
    filled = [[_text(value) for value in row if value != ""] for row in rows[:100]]
    wide = [row for row in filled if len(row) > 1]
    return len(wide) > 8 or sum(any(map(is_number, row)) for row in wide) > 1


def _text(value: Any) -> str:
    """Excel stores the id 1050 as 1050.0, and shows 15 digits of any number."""
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else f"{value:.15g}"
    return str(value)
