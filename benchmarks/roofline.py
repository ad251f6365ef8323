"""How far one thread of SGD and of ALS is from what this machine's caches and arithmetic allow."""

from collections.abc import Callable

import numpy as np
from datasets import load
from features import best_time

from factorscope.kernels.simd import aligned, padded
from factorscope.models import ImplicitALS, SGDFactorization
from factorscope.parallel import one_blas_thread

REPEATS = 200


def seconds_per_row(work: Callable[[], object], rows: int) -> float:
    return best_time(lambda: [work() for _ in range(REPEATS)]) / REPEATS / rows


def report(name: str, seconds: float, by_memory: float, by_arithmetic: float) -> None:
    roof = max(by_memory, by_arithmetic)
    bounds = f"memory allows {by_memory:.4f} s, arithmetic {by_arithmetic:.4f} s"
    print(f"{name}: {seconds:.4f} s a pass; {bounds}; {seconds / roof:.1f} x the roof")


def main() -> None:
    ratings, square = load("1M"), np.ones((1024, 1024), np.float32)
    per_flop = best_time(lambda: square @ square.copy()) / (2 * 1024**3)

    # Each rating reads and writes an item's row; its user's row is in the nearest cache.
    Q = aligned(ratings.n_items, 102)
    update = seconds_per_row(lambda: np.multiply(Q, 1, out=Q), len(Q))
    short, long = (
        best_time(lambda n=n: SGDFactorization(factors=100, epochs=n, threads=1).fit(ratings))
        for n in (5, 45)
    )
    report(
        "SGD, F = 100",
        (long - short) / 40,
        update * len(ratings),
        8 * padded(102) * per_flop * len(ratings),
    )

    # A sweep reads a row for each rating from each side, and passes over it four times.
    for factors in (64, 200):
        Y = aligned((ratings.n_users + ratings.n_items) // 2, factors).ravel()
        read = seconds_per_row(lambda Y=Y: Y @ Y, len(Y) // padded(factors))
        fits = (ImplicitALS(factors=factors, alpha=2, iterations=n, threads=1).fit for n in (3, 13))
        short, long = (best_time(lambda fit=fit: fit(ratings)) for fit in fits)
        flops = 2 * 4 * 4 * padded(factors) * len(ratings)
        report(
            f"ALS, F = {factors}", (long - short) / 10, 2 * read * len(ratings), flops * per_flop
        )


if __name__ == "__main__":
    with one_blas_thread():
        main()
