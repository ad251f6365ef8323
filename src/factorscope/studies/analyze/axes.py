"""The axes of taste. The attributes play no part, so editing them refits nothing."""

from factorscope.data.ratings import Ratings
from factorscope.factors.taste import find_axes


def run(ratings: Ratings, implicit: bool, seed: int, threads: int) -> dict[str, bytes]:
    return {"taste": find_axes(ratings, seed, implicit, threads).to_bytes()}
