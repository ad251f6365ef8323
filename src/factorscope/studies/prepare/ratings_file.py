"""A file of ratings in an ordinary format."""

from pathlib import Path

from factorscope.data.reading.options import ReadOptions
from factorscope.data.reading.ratings import examine


def run(files: list[Path], options: ReadOptions) -> dict[str, object]:
    reading = examine(files[0], options)
    return {"ratings": reading.ratings, "facts": reading.facts()}
