"""Fitted models on disk: one NumPy `.npz` file without pickles.

The array `description` is JSON: the format version, and the model as a tree in which arrays are
named by their keys in the file. A model holds its training ratings, and so its users' ids.
"""

import dataclasses
import json
import zipfile
from pathlib import Path
from typing import IO, Any

import numpy as np
import pandas as pd

from factorscope.data.ratings import Ratings
from factorscope.errors import FactorscopeError
from factorscope.models.base import Model
from factorscope.models.catalogue import build

FORMAT = 1


def save_model(model: Model, file: str | Path | IO[bytes]) -> None:
    if isinstance(file, str | Path):
        with Path(file).open("wb") as opened:
            return save_model(model, opened)
    writer = _Writer(model.ratings)
    description = json.dumps(
        {"format": FORMAT, "ratings": writer.ratings(), "model": writer.node(model)}
    )
    np.savez(
        file,
        allow_pickle=False,
        description=np.frombuffer(description.encode(), np.uint8),
        **writer.arrays,
    )
    return None


def load_model(path: str | Path) -> Model:
    try:
        with np.load(path, allow_pickle=False) as arrays:
            description = json.loads(arrays["description"].tobytes())
            if description["format"] > FORMAT:
                raise FactorscopeError(
                    f"{path} has model format {description['format']}, from a newer factorscope; "
                    f"this one reads up to format {FORMAT}."
                )
            reader = _Reader(arrays)
            reader.shared = reader.value(description["ratings"])
            model: Model = reader.value(description["model"])
            return model
    except FactorscopeError:
        raise
    except (zipfile.BadZipFile, EOFError, KeyError, TypeError, ValueError) as error:
        raise FactorscopeError(f"{path} is damaged, or is not a stored model ({error}).") from None


@dataclasses.dataclass
class _Writer:
    shared: Ratings
    """The parts of a model are fitted on the same ratings, which are stored once."""
    arrays: dict[str, Any] = dataclasses.field(default_factory=dict)

    def ratings(self, ratings: Ratings | None = None) -> Any:
        ratings = self.shared if ratings is None else ratings
        return {
            "ratings": [self.node(getattr(ratings, f.name)) for f in dataclasses.fields(ratings)]
        }

    def node(self, value: Any) -> Any:
        if value is None or isinstance(value, bool | int | float | str):
            return value
        if isinstance(value, np.generic):
            return value.item()
        if isinstance(value, Ratings):
            return {"shared": None} if value is self.shared else self.ratings(value)
        if isinstance(value, np.ndarray) and value.dtype != object:
            self.arrays[key := f"array_{len(self.arrays)}"] = value
            return {"array": key}
        if isinstance(value, pd.Index | np.ndarray):
            return {"index": value.tolist()}
        if isinstance(value, pd.DataFrame):
            return {"frame": value.to_dict("tight")}
        if isinstance(value, pd.Series):
            return {"series": self.node(value.to_frame("values"))}
        if isinstance(value, list | tuple):
            return {"tuple" if isinstance(value, tuple) else "list": list(map(self.node, value))}
        if isinstance(value, dict):
            return {"dict": {key: self.node(item) for key, item in value.items()}}
        if getattr(value, "format", None) == "csr":
            return {"csr": self.node([value.data, value.indices, value.indptr, value.shape])}
        # The threads belong to the machine, not to the model.
        state = {name: item for name, item in vars(value).items() if name != "threads"}
        settings = {f.name: state.pop(f.name) for f in dataclasses.fields(value) if f.name in state}
        return {"model": [type(value).__name__, self.node(settings), self.node(state)]}


@dataclasses.dataclass
class _Reader:
    arrays: Any
    shared: Ratings | None = None

    def value(self, node: Any) -> Any:
        match node:
            case {"shared": _}:
                return self.shared
            case {"ratings": fields}:
                return Ratings(*map(self.value, fields))
            case {"array": key}:
                return self.arrays[key]
            case {"index": labels}:
                return pd.Index(labels)
            case {"frame": frame}:
                return pd.DataFrame.from_dict(frame, "tight")
            case {"series": frame}:
                return self.value(frame)["values"]
            case {"list": items}:
                return list(map(self.value, items))
            case {"tuple": items}:
                return tuple(map(self.value, items))
            case {"dict": items}:
                return {key: self.value(item) for key, item in items.items()}
            case {"csr": parts}:
                from scipy.sparse import csr_array

                *arrays, shape = self.value(parts)
                return csr_array(tuple(arrays), shape)
            case {"model": [name, settings, state]}:
                model = build(name, **self.value(settings))
                vars(model).update(self.value(state))
                return model
        return node
