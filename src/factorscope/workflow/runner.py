"""Runs one step of the workflow.

A step is a function `run` from inputs and settings to a dict of outputs, all under the names
that its rule gives them. Inputs arrive as their annotations say: `Ratings`, or a dict of them
by data set; a `DataFrame`, which joins several files; a `Path`; and anything else from JSON,
where several lists become one.
"""

from importlib import import_module
from pathlib import Path
from typing import Any, get_type_hints

import pandas as pd
from pydantic import TypeAdapter

from factorscope.data.ratings import Ratings
from factorscope.digests import file_digest
from factorscope.errors import FactorscopeError
from factorscope.storage import read_json, read_table, write
from factorscope.workflow.folder import current_run, receipt


def run_job(job: dict[str, Any]) -> None:
    started_by = current_run(Path.cwd())
    _check_unchanged(job["sources"])
    run = import_module(job["module"]).run
    kinds = get_type_hints(run)
    offered = {name: value for name, value in job["offered"].items() if name in kinds}
    given = (offered | job["settings"]).items()
    outputs = run(
        **{name: TypeAdapter(kinds[name]).validate_python(value) for name, value in given},
        **{name: _load(paths, kinds[name]) for name, paths in job["input"].items()},
    )
    _check_unchanged(job["sources"])
    if current_run(Path.cwd()) != started_by:
        raise FactorscopeError("This job outlived its run, and a newer one owns the folder.")
    for name, paths in job["output"].items():
        for path in [paths] if isinstance(paths, str) else paths:
            made = receipt(Path.cwd(), path)
            made.unlink(missing_ok=True)
            write(outputs[name], Path(path))
            if started_by:  # as a module of another workflow, we keep no records
                made.parent.mkdir(parents=True, exist_ok=True)
                write(file_digest(Path(path)), made)


def _check_unchanged(sources: dict[str, str]) -> None:
    """A result is recorded under the code and data of the run's start, so those must make it."""
    for name, checksum in sources.items():
        if file_digest(Path(name)) != checksum:
            raise FactorscopeError(f"{name} changed during the run. Give the same command again.")


def _load(paths: str | list[str], kind: Any) -> Any:
    files = list(map(Path, [paths] if isinstance(paths, str) else paths))
    if kind is Ratings:
        return Ratings.from_frame(read_table(files[0]))
    if kind == dict[str, Ratings]:
        return {file.parent.name: Ratings.from_frame(read_table(file)) for file in files}
    if kind is pd.DataFrame:
        return pd.concat(map(read_table, files), ignore_index=True) if files else pd.DataFrame()
    if kind in (Path, list[Path]):
        return files[0] if kind is Path else files
    if isinstance(paths, str):
        return TypeAdapter(kind).validate_python(read_json(files[0]))
    return TypeAdapter(kind).validate_python([row for file in files for row in read_json(file)])
