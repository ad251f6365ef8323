"""A file of ratings in an ordinary format."""

from pathlib import Path

from factorscope.data.reading.options import ReadOptions
from factorscope.data.reading.ratings import examine


def run(file: Path, options: ReadOptions) -> dict[str, object]:
    reading = examine(file, options)
    return {"ratings": reading.ratings, "facts": reading.facts()}
