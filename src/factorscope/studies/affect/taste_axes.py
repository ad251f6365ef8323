"""The axes of taste that are left once biases are removed. The norms play no part here."""

from factorscope.data.ratings import Ratings
from factorscope.factors.taste import find_axes


def run(ratings: Ratings, seed: int, threads: int) -> dict[str, bytes]:
    return {"taste": find_axes(ratings, seed, threads=threads).to_bytes()}
