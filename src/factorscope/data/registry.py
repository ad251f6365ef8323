"""The entries of `config/datasets.yaml`."""

from pathlib import PurePosixPath
from typing import Annotated, Self

from pydantic import StringConstraints, model_validator

from factorscope.data.reading.options import ItemOptions, ReadOptions
from factorscope.schema import Schema

Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]*$")]
Sha256 = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{64}$")]


class Edition(Schema):
    """One complete set of a data set's files, from its publisher or from a package."""

    url: str | None = None
    """A zip file, or the address that the files' paths are added to."""
    package: Annotated[str, StringConstraints(pattern=r"^\w[\w.-]*==\d[\w.]*$")] | None = None
    """A pinned wheel, which is read as a zip file and never installed."""
    package_sha256: Sha256 | None = None
    files: dict[str, Sha256]
    """The SHA-256 of each file, by its path under the address or inside the zip file."""

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if (self.url is None) == (self.package is None) or (
            self.package and not self.package_sha256
        ):
            raise ValueError("an edition needs either a url, or a package and its package_sha256")
        return self

    def checksums(self) -> dict[str, str]:
        """The SHA-256 of each file, by its name in a data folder."""
        return {PurePosixPath(path).name: sha256 for path, sha256 in self.files.items()}


class Dataset(Schema):
    """Public files with their own reader, or ordinary tables named by `ratings` and `items`."""

    title: str = ""
    citation: str = ""
    terms: str = ""
    caveat: str = ""
    """Added to every claim that rests on this data set."""
    simulated: bool = False
    editions: list[Edition] = []
    reader: Name | None = None
    """A module of `factorscope.data.public`."""
    encodings: dict[str, str] = {}
    """The reader's files that are not UTF-8."""
    ratings: str | None = None
    """A path, relative to the settings file; with editions, the name of one of their files."""
    items: str | None = None
    group: str | None = None
    """The column of `items` that sorts them into themes, if it is not called `theme`."""
    ratings_options: ReadOptions = ReadOptions()
    items_options: ItemOptions = ItemOptions()

    @model_validator(mode="after")
    def _can_be_read(self) -> Self:
        if (self.reader is None) == (self.ratings is None):
            raise ValueError("a data set needs either `ratings` (a file) or a `reader`")
        return self
