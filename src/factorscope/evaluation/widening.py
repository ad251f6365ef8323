"""Grid search that does not take an edge for an optimum."""

from collections.abc import Callable, Mapping, Sequence
from itertools import product

import pandas as pd

from factorscope.parallel import thread_map


def widening_search(
    loss: Callable[[dict[str, float]], float],
    grid: Mapping[str, Sequence[float]],
    widenings: int,
    threads: int | None = None,
) -> pd.DataFrame:
    """Every point tried, with its `loss`, whether it is `chosen`, and whether it is `on_edge`.

    While the best value of a parameter is the least or the greatest tried, its grid grows by one
    more step of the same ratio, up to `widenings` times. Only the best point's neighbours are
    tried then: the far side of the grid is already known to be worse.
    """
    axes = [sorted(set(values)) for values in grid.values()]
    losses: dict[tuple[float, ...], float] = {}

    def best_of(choices: list[list[float]]) -> tuple[float, ...]:
        new = [point for point in product(*choices) if point not in losses]
        found = thread_map(lambda point: loss(dict(zip(grid, point, strict=True))), new, threads)
        losses.update(zip(new, found, strict=True))
        return min(losses, key=losses.__getitem__)

    best = best_of(axes)
    for _ in range(widenings):
        around = []
        for values, value in zip(axes, best, strict=True):
            if value == values[0]:
                values.insert(0, float(f"{value**2 / values[1]:.2g}"))
            elif value == values[-1]:
                values.append(float(f"{value**2 / values[-2]:.2g}"))
            place = values.index(value)
            around.append(values[place - 1 : place + 2])
        best = best_of(around)

    table = pd.DataFrame(list(losses), columns=list(grid), dtype=float)
    on_edge = ((table == table.min()) | (table == table.max())).any(axis=1)
    return table.assign(
        loss=list(losses.values()), chosen=[p == best for p in losses], on_edge=on_edge
    )
