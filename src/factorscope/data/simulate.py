"""Simulated ratings. They exercise the methods and never decide a claim."""

import numpy as np
import pandas as pd

from factorscope.arrays import Floats
from factorscope.data.ratings import Ratings
from factorscope.randomness import generator


def affective_pictures(users: int, items: int, seed: int) -> tuple[Ratings, pd.DataFrame]:
    """A full matrix of ratings from 1 to 5, and each picture's norms on the 1-9 scales of IAPS.

    Liking rises with valence and with dominance, which correlate as they do in IAPS. Arousal
    plays no part, and people differ along one axis of taste that no norm describes.
    """
    random = generator(seed, "affective pictures")
    valence, arousal, other, style, appeal = random.standard_normal((5, items))
    dominance = 0.7 * valence + np.sqrt(1 - 0.7**2) * other
    level, taste = random.standard_normal((2, users, 1))
    liking = 3 + 0.3 * level + 0.5 * valence + 0.25 * dominance + 0.25 * appeal
    noise = 0.6 * random.standard_normal((users, items))
    ratings = from_matrix(np.clip(np.rint(liking + 0.45 * taste * style + noise), 1, 5))
    norms = {"valence": valence, "arousal": arousal, "dominance": dominance}
    return ratings, (5 + 1.4 * pd.DataFrame(norms, ratings.item_ids.rename("item"))).clip(1, 9)


def long_tailed(users: int, items: int, size: int, seed: int) -> Ratings:
    """`size` ratings from 1 to 5, of rank 8 plus biases and noise, by users and of items whose
    activity and popularity are log-normal. Very rare ones may not be drawn at all."""
    random = generator(seed, "long tail")
    activity, popularity = random.lognormal(0, 1, users), random.lognormal(0, 1.4, items)
    pairs = np.empty(0, np.int64)
    while len(pairs) < size:
        user = random.choice(users, size, p=activity / activity.sum())
        item = random.choice(items, size, p=popularity / popularity.sum())
        pairs = pd.unique(np.concatenate([pairs, user * items + item]))
    user, item = np.divmod(pairs[:size], items)
    values = random.normal(3.6, 0.8, size)
    values += random.normal(0, 0.4, users)[user] + random.normal(0, 0.45, items)[item]
    for strength in np.geomspace(0.4, 0.1, 8):
        values += random.normal(0, strength, users)[user] * random.normal(0, 1, items)[item]
    frame = pd.DataFrame({"user": user, "item": item, "rating": np.clip(np.rint(values), 1, 5)})
    return Ratings.from_frame(frame)


def from_matrix(matrix: Floats) -> Ratings:
    """Ratings from a users x items array with NaN for "not rated"; ids count from 1, in order."""
    user_ids, item_ids = (
        np.array([f"{prefix}{k + 1:0{len(str(n))}}" for k in range(n)])
        for prefix, n in zip("ui", matrix.shape, strict=True)
    )
    users, items = np.indices(matrix.shape, np.int32).reshape(2, -1)
    grid = Ratings(pd.Index(user_ids), pd.Index(item_ids), users, items, matrix.ravel() * 1.0)
    return grid.subset(~np.isnan(grid.values))
