"""`Entries`: the (user, item, rating) cells of either layout, and what can be wrong with them."""

from dataclasses import dataclass, field

import numpy as np

from factorscope.arrays import Ints, Mask
from factorscope.data.reading.cells import Cells


@dataclass(frozen=True)
class Entries:
    """One entry a row of a long table, or a filled cell of a wide one."""

    layout: str
    columns: dict[str, str]  # the name of the column in each role
    rows: Ints  # in the grid
    users: Cells
    items: Cells
    ratings: Cells
    too_short: Mask
    too_long: Mask
    times: Cells | None = None
    remarks: list[str] = field(default_factory=list)  # notes that name users


def constant(text: str, length: int) -> Cells:
    return Cells(np.zeros(length, np.int32), Cells.of([text]).texts)
