"""Predictions from factors."""

import numpy as np

from factorscope.arrays import Floats, Ints
from factorscope.kernels.compiler import kernel


@kernel
def paired_dots(P: Floats, Q: Floats, users: Ints, items: Ints) -> Floats:
    """p_u·q_i for each pair, and 0 where either code is -1."""
    dots = np.zeros(len(users))
    for n in range(len(users)):
        if users[n] >= 0 and items[n] >= 0:
            p, q = P[users[n]], Q[items[n]]
            # Four sums side by side need not wait for each other.
            a = b = c = d = 0.0
            whole = len(p) // 4 * 4
            for k in range(0, whole, 4):
                a += p[k] * q[k]
                b += p[k + 1] * q[k + 1]
                c += p[k + 2] * q[k + 2]
                d += p[k + 3] * q[k + 3]
            for k in range(whole, len(p)):
                a += p[k] * q[k]
            dots[n] = (a + b) + (c + d)
    return dots
