import os
from pathlib import Path
from types import SimpleNamespace

import pytest

from factorscope.config import load_settings
from factorscope.data.locate import locate
from factorscope.data.public import movielens
from factorscope.data.public.source import Source
from factorscope.data.ratings import Ratings

# No test asks a real publisher for anything.
os.environ["FACTORSCOPE_SOURCES"] = "folder,package"
os.environ.pop("FACTORSCOPE_DATA", None)


@pytest.fixture(scope="session")
def cases():
    """The folder of small made-up inputs."""
    return Path(__file__).parent / "cases"


@pytest.fixture(scope="session")
def ml100k():
    """MovieLens 100K: `ratings`, `items`, `users`, and `frame` in the publisher's row order."""
    dataset = load_settings({}, Path()).datasets["ml-100k"]
    found = locate("ml-100k", dataset)
    if found.missing:
        pytest.skip(found.missing)
    source = Source(found.paths, dataset.encodings)
    frame = movielens.ratings(source).astype({"user": str, "item": str})
    return SimpleNamespace(
        frame=frame,
        ratings=Ratings.from_frame(frame),
        items=movielens.items(source).astype({"item": str}),
        users=movielens.users(source).astype({"user": str}),
    )
