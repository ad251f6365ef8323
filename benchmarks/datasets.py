"""The benchmarks' data as plain arrays, which the peers' environment can read too."""

from importlib import import_module
from pathlib import Path

import numpy as np

from factorscope import Ratings
from factorscope.config import load_settings
from factorscope.data.locate import locate
from factorscope.data.public.source import Source
from factorscope.data.ratings import codes
from factorscope.data.simulate import affective_pictures, long_tailed
from factorscope.data.splits import holdout

# Simulated: users, items, ratings. "1M" has the shape of MovieLens 1M.
GENERATED = {
    "1M": (6_040, 3_706, 1_000_000),
    "10M": (70_000, 10_700, 10_000_000),
    "tall": (100_000, 500, 1_000_000),
    "wide": (500, 100_000, 1_000_000),
    "sparse": (200_000, 100_000, 1_000_000),
}


def load(name: str) -> Ratings | None:
    if name in GENERATED:
        return long_tailed(*GENERATED[name], seed=0)
    if name == "52x70":
        return affective_pictures(52, 70, seed=0)[0]
    dataset = load_settings({}, Path()).datasets[name]
    if (found := locate(name, dataset)).missing:
        print(f"Skipping {name}. {found.missing}")
        return None
    reader = import_module(f"factorscope.data.public.{dataset.reader}")
    return Ratings.from_frame(reader.ratings(Source(found.paths, dataset.encodings)), "sum")


def prepare(name: str, folder: Path) -> Path | None:
    """A file of training rows, and a tenth as test rows whose users and items are all known."""
    path = folder / f"{name}.npz"
    if path.exists():
        return path
    if (ratings := load(name)) is None:
        return None
    train, test = holdout(ratings, 0.1, seed=0) if name != "52x70" else (ratings, ratings)
    users = codes(test.user_ids, train.user_ids)[test.users]
    items = codes(test.item_ids, train.item_ids)[test.items]
    known = (users >= 0) & (items >= 0)
    tested = {
        "test_users": users[known],
        "test_items": items[known],
        "test_values": test.values[known],
    }
    np.savez(path, users=train.users, items=train.items, values=train.values, **tested)
    return path
