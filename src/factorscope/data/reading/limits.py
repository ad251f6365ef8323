"""The largest input that is read. Each limit is checked before the memory is spent."""

from factorscope.errors import FactorscopeError

LIMITS = {
    "bytes": 2_000_000_000,  # on disk, and again once unpacked
    "bytes of Excel": 500_000_000,  # unpacked
    "rows": 50_000_000,
    "columns": 50_000,
    "cells": 250_000_000,
    "cells of Excel": 20_000_000,  # each passes through a Python object
}


def check_size(count: int, unit: str) -> None:
    if count > LIMITS[unit]:
        raise FactorscopeError(
            f"The file has more than {LIMITS[unit]:,} {unit}, which is the limit. "
            "Keep only the rows and columns that you need."
        )


def check_shape(rows: int, columns: int) -> None:
    check_size(rows, "rows")
    check_size(columns, "columns")
    check_size(rows * columns, "cells")
