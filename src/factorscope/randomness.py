"""The one source of random numbers."""

import hashlib

import numpy as np


def generator(seed: int, *names: object) -> np.random.Generator:
    """A stream that depends only on the seed and the names, such as `("folds", dataset)`.

    Names, unlike positions in a list, keep their stream when a sweep gains a value.
    """
    return np.random.default_rng(derive_seed(seed, *names))


def derive_seed(seed: int, *names: object) -> int:
    """A 63-bit seed for the part of a run that the names describe."""
    key = "\0".join(map(str, (seed, *names)))
    return int.from_bytes(hashlib.sha256(key.encode()).digest()[:8]) >> 1
