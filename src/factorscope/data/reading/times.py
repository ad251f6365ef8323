"""Cells as times, in seconds since 1970."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import takewhile

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from factorscope.arrays import Floats
from factorscope.data.ratings import seconds
from factorscope.data.reading.cells import Cells
from factorscope.data.reading.numbers import NO_VALUE

_DATES = (
    *(order.replace("/", mark) for order in ("%Y/%m/%d", "%d/%m/%Y", "%d/%m/%y") for mark in "/.-"),
    *("%m/%d/%Y", "%m/%d/%y", "%m-%d-%Y", "%m-%d-%y", "%d-%b-%Y", "%d-%b-%y"),
    *("%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y"),
)
_CLOCKS = ("%H:%M", "%H:%M:%S", "%I:%M %p", "%I:%M:%S %p")
_MIDNIGHT = pd.Timestamp("1900-01-01", tz="UTC").timestamp()  # of the day that a bare clock gets


def read_times(cells: Cells, date_format: str | None) -> Floats | None:
    """None unless exactly one reading fits all cells: 01/02/2024 alone has two."""
    texts = cells.texts
    spellings = [spelling for text in NO_VALUE for spelling in (text, text.upper())]
    if pc.any(missing := pc.is_in(texts, pa.array(spellings, texts.type))).as_py():
        texts = pc.if_else(missing, None, texts)
    if texts.null_count == len(texts):
        return None
    if date_format:
        times = _only_reading(texts, [date_format])
    elif (times := _standard(texts)) is None and (times := _spelled(texts)) is None:
        times = _only_reading(texts, ["ISO8601"])  # with and without zones in one column
    return None if times is None else times[cells.codes]


def _standard(texts: pa.Array) -> Floats | None:
    """Numbers and ISO dates."""
    for kind in (pa.float64(), pa.timestamp("us"), pa.timestamp("us", "UTC")):
        with suppress(pa.ArrowInvalid):
            texts[:100].cast(kind)  # a cast that fails is slow, so let it fail on a few
            times = texts.cast(kind)
            if pa.types.is_timestamp(kind):
                return times.cast(pa.int64()).to_numpy(zero_copy_only=False) / 1e6
            return _counted(times.to_numpy(zero_copy_only=False))
    return None


def _counted(numbers: Floats) -> Floats:
    """Seconds from numbers whose size tells their unit. Each reading keeps their order."""
    low, high = np.nanmin(numbers), np.nanmax(numbers)
    if low >= 20_000 and high <= 80_000:  # a spreadsheet's days, from 1954 to 2119
        return ((numbers - 25_569) * 86_400).round(3)  # its day 25,569 is 1 January 1970
    for per_second in (1e9, 1e6, 1e3):
        if high > 1e8 * per_second:  # in the next larger unit, this would be past the year 5138
            return numbers / per_second
    return numbers


def _spelled(texts: pa.Array) -> Floats | None:
    """A date and perhaps a clock. They are read apart, since ten million times have few of each."""
    example = pc.drop_null(texts)[0].as_py()
    length = len(list(takewhile(lambda word: ":" not in word, example.split()))) or 1
    words = pc.utf8_split_whitespace(texts)
    dates = _only_reading(pc.binary_join(pc.list_slice(words, 0, length), " "), _DATES)
    if dates is None:
        return None
    clocks = _only_reading(pc.binary_join(pc.list_slice(words, length), " "), _CLOCKS)
    return None if clocks is None else dates + np.nan_to_num(clocks - _MIDNIGHT)


def _only_reading(texts: pa.Array, formats: Iterable[str]) -> Floats | None:
    """The times, if all the formats that fit every text agree on them."""
    cells = Cells.encoded(texts.fill_null("").dictionary_encode())
    distinct, readings = pd.Series(cells.texts, dtype="str"), []
    for form in formats:
        with suppress(ValueError, re.error):
            pd.to_datetime(distinct[:100], format=form, utc=True)  # most fail, and sooner here
            readings.append(seconds(pd.to_datetime(distinct, format=form, utc=True)))
    agree = all(np.array_equal(times, readings[0], equal_nan=True) for times in readings)
    return readings[0][cells.codes] if readings and agree else None
