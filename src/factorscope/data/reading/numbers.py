"""Cells as numbers, with either decimal mark, and the many ways to write "no value"."""

import re
import unicodedata
from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from factorscope.arrays import Floats, Mask
from factorscope.data.reading.cells import Cells
from factorscope.data.reading.options import FileOptions

NO_VALUE = (
    *("", "na", "n/a", "n.a.", "nan", "<na>", "null", "none", "missing", "\\n"),
    *(".", "-", "--", "–", "—", "?", "#n/a", "#nv", "#null!", "#div/0!", "#value!"),
)


def _pattern(mark: str, thousands: str) -> str:
    whole = rf"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[{thousands} '’][0-9]{{3}})+)"
    return rf"^[+-]?(?:{whole}(?:[{mark}][0-9]*)?|[{mark}][0-9]+)(?:[eE][+-]?[0-9]+)?$"


_WITH_POINT, _WITH_COMMA = _pattern(".", ","), _pattern(",", ".")
_NUMBER = re.compile(f"{_WITH_POINT}|{_WITH_COMMA}")


class Numbers(NamedTuple):
    """One entry a cell. `values` is NaN where any of the three masks holds."""

    values: Floats
    missing: Mask
    bad: Mask
    ambiguous: Mask  # such as 1,234 where no other cell shows the decimal mark
    decimal: str | None  # None if no cell shows it


def is_number(text: str) -> bool:
    return bool(_NUMBER.match(text))


def read_numbers(cells: Cells, options: FileOptions, separator: str | None) -> Numbers:
    texts = _plain(cells.texts)
    codes = [code.strip().lower() for code in options.missing]
    missing = _mask(pc.is_in(pc.utf8_lower(texts), pa.array([*NO_VALUE, *codes], texts.type)))
    values, ambiguous, decimal = _values(pc.if_else(missing, None, texts), options, separator)
    missing |= np.isin(values, [float(code) for code in codes if _is_float(code)])
    values = np.where(missing | ambiguous | ~np.isfinite(values), np.nan, values)
    bad = np.isnan(values) & ~missing & ~ambiguous
    at = cells.codes
    return Numbers(values[at], missing[at], bad[at], ambiguous[at], decimal)


def _plain(texts: pa.Array) -> pa.Array:
    """Full-width digits, no-break spaces and the typographic minus as their ASCII twins."""
    if pc.all(pc.string_is_ascii(texts)).as_py():
        return texts
    plain = [unicodedata.normalize("NFKC", text).replace("−", "-") for text in texts.to_pylist()]
    return pa.array(plain, texts.type)


def _values(
    texts: pa.Array, options: FileOptions, separator: str | None
) -> tuple[Floats, Mask, str | None]:
    point, comma = (
        _mask(pc.match_substring_regex(texts, pattern)) for pattern in (_WITH_POINT, _WITH_COMMA)
    )
    has_point, has_comma = (_mask(pc.match_substring(texts, mark)) for mark in ".,")
    shown = [mark for mark, only in ((".", point & ~comma), (",", comma & ~point)) if only.any()]
    decimal = options.decimal or (shown[0] if len(shown) == 1 else None)
    # 1.234 is what it seems, unless the file may come from a locale with decimal commas.
    doubtful_point = separator is not None and (separator == ";" or "," in shown)
    doubtful = point & comma & (has_comma | has_point & doubtful_point)
    if separator is not None and options.decimal:
        doubtful = point & comma
    use_comma = comma & ~point | doubtful & (decimal == ",")
    digits = pc.if_else(
        use_comma,
        pc.replace_substring(pc.replace_substring(texts, ".", ""), ",", "."),
        pc.replace_substring(texts, ",", ""),
    )
    digits = pc.if_else(point | comma, pc.replace_substring_regex(digits, "[ '’]", ""), None)
    values = digits.cast(pa.float64()).to_numpy(zero_copy_only=False)
    return values, doubtful & (decimal is None), decimal


def _mask(answers: pa.Array) -> Mask:
    return answers.fill_null(False).to_numpy(zero_copy_only=False, writable=True)


def _is_float(text: str) -> bool:
    with suppress(ValueError):
        return bool(np.isfinite(float(text)))
    return False
