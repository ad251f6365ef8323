"""What a reader is given."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd


@dataclass(frozen=True)
class Source:
    """A data set's verified files by name, their declared encodings, and a simulation's seed."""

    paths: dict[str, Path]
    encodings: dict[str, str] = field(default_factory=dict)
    seed: int = 0

    def table(self, name: str, **options: Any) -> pd.DataFrame:
        return pd.read_csv(self.paths[name], encoding=self.encodings.get(name, "utf-8"), **options)
