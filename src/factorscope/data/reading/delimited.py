"""Text files: CSV, TSV and `::`."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

import charset_normalizer
import numpy as np
import pyarrow as pa
import pyarrow.csv

from factorscope.arrays import Ints
from factorscope.data.reading.cells import Cells, arrow_copy
from factorscope.data.reading.grid import Grid
from factorscope.data.reading.limits import check_shape, check_size
from factorscope.data.reading.options import FileOptions
from factorscope.errors import FactorscopeError

SEPARATORS = ("::", "\t", ";", ",", "|")  # a tie goes to the first: decimal commas need a ";"
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_STAND_IN = "\x1f"  # the parsers take separators of one character
_SAMPLE = 1 << 20


def _decode(data: bytes, options: FileOptions) -> tuple[bytes, str]:
    """The text as UTF-8, and the encoding that it came in."""
    remedy = f"Name the file's encoding with {options.flag('encoding')}."
    if options.encoding:
        try:
            return data.decode(options.encoding).encode(), options.encoding
        except (LookupError, ValueError) as error:
            raise FactorscopeError(f"The text cannot be decoded ({error}). {remedy}") from None
    # Any text that decodes is let through, and UTF-8 wins: left to rank the matches by how much
    # they look like a language, the library reads some Chinese ids as Windows-1252.
    matches = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=1e9)
    match = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if match is None:
        raise FactorscopeError(f"This is not text in UTF-8, UTF-16 or Windows-1252. {remedy}")
    encoding = match.encoding.replace("_", "-")
    return data if encoding == "utf-8" else str(match).encode(), encoding


class Text(NamedTuple):
    """A file that is ready for Arrow's parser, with what was learned from a look at it."""

    buffer: pa.Buffer
    encoding: str
    separator: str
    types: dict[str, pa.DataType]  # one a column
    lines: int
    has_quotes: bool
    ends_with_quote: bool


def prepare(data: bytes, options: FileOptions) -> Text:
    data, encoding = _decode(data, options)
    check_size(len(data), "bytes")
    data = data.removeprefix(b"\xef\xbb\xbf")
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if not data.endswith(b"\n"):
        data += b"\n"
    check_size(lines := data.count(b"\n"), "rows")
    sample = data[:_SAMPLE].decode(errors="ignore")
    separator = options.separator or _find_separator(sample, options)
    width, _ = _usual_width(sample, separator)
    check_shape(lines, width)
    if len(separator) > 1:
        data = data.replace(separator.encode(), _STAND_IN.encode())
    elif separator != " " and f'{separator} "' in sample:
        # After a space, Arrow would take a quote for part of the text.
        start = re.escape(separator).encode()
        data = re.sub(rb'(?m)(^|%b) *+("[^"]*+(?:""[^"]*+)*+")' % start, rb"\1\2", data)
    last_line = data[-_SAMPLE:].rstrip().rpartition(b"\n")[2]
    types = _column_types(sample, separator, width)
    return Text(
        arrow_copy(data), encoding, separator, types, lines, b'"' in data, b'"' in last_line
    )


def read_delimited(text: Text) -> Grid:
    columns, widths = _parse(text)
    multiline = len(columns[0]) < text.lines
    grid = Grid(columns, "text", None, text.encoding, text.separator, multiline, widths)
    if multiline and not text.ends_with_quote and any("\n" in cells[-1] for cells in columns):
        raise FactorscopeError(f"A quote on {grid.where([-1])} is never closed. Close it.")
    return grid


def _find_separator(sample: str, options: FileOptions) -> str:
    """The separator that gives the most lines the same number of fields."""
    if hint := re.match(r'"?sep=([\t -~])"?\n', sample):
        return hint[1]
    for candidates in (SEPARATORS, (" ",)):
        best = max(candidates, key=lambda separator: _usual_width(sample, separator)[1])
        if _usual_width(sample, best)[1]:
            return best
    raise FactorscopeError(
        "No columns were found. If the file is a table, name what separates its columns "
        f"with {options.flag('separator')}."
    )


def _usual_width(sample: str, separator: str) -> tuple[int, int]:
    """The commonest number of fields above one in the first rows, and how many have it."""
    widths: Counter[int] = Counter()
    lines = islice(filter(str.strip, io.StringIO(sample)), 200)
    with suppress(csv.Error):  # a wrong separator can make one endless field
        for fields in _split(lines, separator):
            widths[len(fields)] += len(fields) > 1
    return max(widths.items(), key=lambda pair: pair[::-1], default=(1, 0))


def _split(lines: Iterable[str], separator: str) -> Iterable[list[str]]:
    if len(separator) > 1:
        return (line.replace(separator, _STAND_IN).split(_STAND_IN) for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=separator != " ")


def _column_types(sample: str, separator: str, width: int) -> dict[str, pa.DataType]:
    """Text with a dictionary, unless it hardly repeats, as with times: there one only costs."""
    rows = [row for line in sample.split("\n") if len(row := line.split(separator)) == width]
    distinct = [len(set(column)) for column in zip(*rows, strict=True)] or [0] * width
    encoded = pa.dictionary(pa.int32(), pa.string())
    return {
        str(k): pa.string() if n > 0.95 * len(rows) else encoded for k, n in enumerate(distinct)
    }


def _parse(text: Text) -> tuple[list[Cells], Ints | None]:
    """The columns, and each row's number of fields unless all have the usual one."""
    separator = text.separator
    dialect = pyarrow.csv.ParseOptions(ignore_empty_lines=False, newlines_in_values=text.has_quotes)
    dialect.delimiter, dialect.quote_char = (
        (separator, '"') if len(separator) == 1 else (_STAND_IN, False)
    )

    def columns(threads: bool) -> list[Cells]:
        blocks = pyarrow.csv.ReadOptions(
            use_threads=threads, block_size=1 << 24, column_names=list(text.types)
        )
        types = pyarrow.csv.ConvertOptions(column_types=text.types)
        parsed = pyarrow.csv.read_csv(text.buffer, blocks, dialect, types).columns
        for k in range(len(parsed)):  # in place, so that no column is held twice for long
            parsed[k] = [Cells.of([]), *map(Cells.encoded, parsed[k].chunks)]
            parsed[k] = Cells.joined(parsed[k])
        return parsed

    with suppress(pa.ArrowInvalid):
        return columns(threads=True), None
    # Some rows have another width. Only a single thread can tell which rows they are.
    odd: dict[int, str] = {}

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        odd[row.number - 1] = row.text
        return "skip"

    dialect.invalid_row_handler = set_aside
    try:
        even = columns(threads=False)
        fields = [next(iter(_split([line], separator))) for line in odd.values()]
    except (pa.ArrowInvalid, csv.Error):
        raise FactorscopeError("A field is far too long. Is a quote never closed?") from None
    return _put_back(even, list(odd), fields)


def _put_back(even: list[Cells], rows: list[int], odd: list[list[str]]) -> tuple[list[Cells], Ints]:
    """Return the odd rows to their places among the even ones, and pad all to one width."""
    n_even = len(even[0])
    widths = np.full(n_even + len(rows), len(even), np.int32)
    widths[rows] = [len(fields) for fields in odd]
    check_shape(len(widths), int(widths.max()))
    is_odd = np.zeros(len(widths), bool)
    is_odd[rows] = True
    order = np.where(is_odd, n_even + np.cumsum(is_odd), np.cumsum(~is_odd)) - 1
    padding = Cells(np.zeros(n_even, np.int32), Cells.of([""]).texts)
    columns = []
    for number in range(widths.max()):
        extra = Cells.of([fields[number] if number < len(fields) else "" for fields in odd])
        columns.append(Cells.joined([even[number] if number < len(even) else padding, extra]))
    return [cells.take(order) for cells in columns], widths
