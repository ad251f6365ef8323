"""Cells as times, in seconds since 1970."""

import re
from contextlib import suppress
from datetime import datetime
from itertools import product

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
_CLOCKS = ("", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p")


def read_times(cells: Cells, date_format: str | None) -> Floats | None:
    """None unless exactly one reading fits all cells: 01/02/2024 alone has two."""
    texts = cells.texts
    spellings = [spelling for text in NO_VALUE for spelling in (text, text.upper())]
    if pc.any(missing := pc.is_in(texts, pa.array(spellings, texts.type))).as_py():
        texts = pc.if_else(missing, None, texts)
    if texts.null_count == len(texts):
        return None
    times = None if date_format else _standard(texts)
    if times is None:
        times = _spelled(pd.Series(texts, dtype="str"), date_format)
    return None if times is None else times[cells.codes]


def _standard(texts: pa.Array) -> Floats | None:
    """Numbers and ISO dates."""
    for kind in (pa.float64(), pa.timestamp("us"), pa.timestamp("us", "UTC")):
        with suppress(pa.ArrowInvalid):
            texts[:100].cast(kind)  # a cast that fails is slow, so let it fail on a few
            times = texts.cast(kind)
            if pa.types.is_timestamp(kind):
                return times.cast(pa.int64()).to_numpy(zero_copy_only=False) / 1e6
            numbers = times.to_numpy(zero_copy_only=False)
            # As seconds, 1e11 is the year 5138: these are milliseconds.
            return numbers / 1000 if (numbers > 1e11).any() else numbers
    return None


def _spelled(texts: pd.Series, date_format: str | None) -> Floats | None:
    readings = []
    for form in [date_format] if date_format else _formats(texts.dropna().iloc[0]):
        with suppress(ValueError, re.error):
            readings.append(seconds(pd.to_datetime(texts, format=form, utc=True)))
    agree = all(np.array_equal(times, readings[0], equal_nan=True) for times in readings)
    return readings[0] if readings and agree else None


def _formats(example: str) -> list[str]:
    """ISO 8601, and every common format that the example fits."""
    formats = ["ISO8601"]
    for date, clock in product(_DATES, _CLOCKS):
        with suppress(ValueError):
            datetime.strptime(example, date + clock)
            formats.append(date + clock)
    return formats
