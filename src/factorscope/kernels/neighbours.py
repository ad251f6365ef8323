"""Products of sparse rows, and sums over the nearest neighbours that have a rating.

Indices are cast to unsigned in the inner loops, which spares Numba's test for negative ones.
"""

import numpy as np

from factorscope.arrays import Floats, Ints
from factorscope.kernels.compiler import kernel

Rows = tuple[Ints, Ints, Floats]
"""A sparse matrix: where each row starts, then the columns and the values of its entries."""


@kernel
def row_products(left: Rows, rows: Ints, right: Rows, width: int) -> Floats:
    """`left[rows] @ right` as a dense array, in one step for each pair of entries that meet."""
    (starts, links, values), (right_starts, columns, right_values) = left, right
    products = np.zeros((len(rows), width))
    for place in range(len(rows)):
        product = products[place]
        for n in range(starts[rows[place]], starts[rows[place] + 1]):
            value, link = values[n], links[n]
            for m in range(np.uint64(right_starts[link]), np.uint64(right_starts[link + 1])):
                product[np.uint32(columns[m])] += value * right_values[m]
    return products


@kernel
def paired_products(left: Rows, rows: Ints, right: Rows, others: Ints, width: int) -> Floats:
    """`left[row] · right[other]` for each pair. It is quickest when equal rows are adjacent."""
    (starts, columns, values), (right_starts, right_columns, right_values) = left, right
    products, dense, spread = np.zeros(len(rows)), np.zeros(width), range(0)
    for pair in range(len(rows)):
        if pair == 0 or rows[pair] != rows[pair - 1]:
            for n in spread:
                dense[columns[n]] = 0
            spread = range(np.int64(starts[rows[pair]]), np.int64(starts[rows[pair] + 1]))
            for n in spread:
                dense[columns[n]] = values[n]
        for m in range(right_starts[others[pair]], right_starts[others[pair] + 1]):
            products[pair] += dense[np.uint32(right_columns[m])] * right_values[m]
    return products


@kernel
def pair_sums(
    neighbours: Ints, weights: Floats, k: int, residuals: Rows, rows: Ints, targets: Ints
) -> Floats:
    """Σ w·z and Σ w for each pair, over the target's first k neighbours that the row has rated.

    For neighbours among items, a row is a user and a target an item. Equal rows should be adjacent.
    """
    starts, columns, values = residuals
    sums, spread = np.empty((2, len(rows))), range(0)
    z, rated = np.zeros(len(neighbours)), np.zeros(len(neighbours), np.uint8)
    for pair in range(len(rows)):
        if pair == 0 or rows[pair] != rows[pair - 1]:
            for n in spread:
                z[columns[n]], rated[columns[n]] = 0, 0
            spread = range(np.int64(starts[rows[pair]]), np.int64(starts[rows[pair] + 1]))
            for n in spread:
                z[columns[n]], rated[columns[n]] = values[n], 1
        near, weight = neighbours[targets[pair]], weights[targets[pair]]
        weighted, total, found = 0.0, 0.0, 0
        for slot in range(len(near)):
            # Adding zeros for the unrated is quicker than a branch that cannot be predicted.
            j = np.uint32(near[slot])
            weighted += weight[slot] * z[j]
            total += weight[slot] * rated[j]
            found += rated[j]
            if found == k:
                break
        sums[0, pair], sums[1, pair] = weighted, total
    return sums


@kernel
def block_sums(neighbours: Ints, weights: Floats, k: int, residuals: Rows, width: int) -> Floats:
    """The sums of `pair_sums` for every target and column; `residuals` has a row a neighbour."""
    starts, columns, values = residuals
    sums = np.zeros((2, len(neighbours), width))
    for target in range(len(neighbours)):
        weighted, total, found = sums[0, target], sums[1, target], np.zeros(width, np.int32)
        for slot in range(neighbours.shape[1]):
            j, weight = neighbours[target, slot], weights[target, slot]
            if weight == 0:
                continue
            for n in range(np.uint64(starts[j]), np.uint64(starts[j + 1])):
                column = np.uint32(columns[n])
                counted = weight * (found[column] < k)
                found[column] += 1
                weighted[column] += counted * values[n]
                total[column] += counted
    return sums


@kernel
def interpolation_gradient(
    neighbours: Ints, weights: Floats, residuals: Rows
) -> tuple[float, Floats]:
    """½ Σ e² with e_ui = Σ_j w_ij·z_uj − z_ui, and its gradient Σ_u e_ui·z_uj for each w_ij."""
    starts, items, values = residuals
    cost, gradient = 0.0, np.zeros(weights.shape)
    z, near = np.zeros(len(neighbours)), np.empty(neighbours.shape[1])
    for user in range(len(starts) - 1):
        for n in range(starts[user], starts[user + 1]):
            z[items[n]] = values[n]
        for n in range(starts[user], starts[user + 1]):
            item, error = items[n], -values[n]
            z[item] = 0  # an item's empty slots point at itself
            for slot in range(len(near)):
                near[slot] = z[np.uint32(neighbours[item, slot])]
                error += weights[item, slot] * near[slot]
            z[item] = values[n]
            cost += error * error / 2
            for slot in range(len(near)):
                gradient[item, slot] += error * near[slot]
        for n in range(starts[user], starts[user + 1]):
            z[items[n]] = 0
    return cost, gradient
