"""The settings of a run: the files in `config/`, overlaid with the user's, and checked."""

from collections.abc import Mapping
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import yaml
from pydantic import Field, ValidationError, create_model

from factorscope.bundle import ROOT
from factorscope.data.registry import Dataset, Name
from factorscope.errors import FactorscopeError
from factorscope.schema import Schema

STUDIES = sorted(p.parent.name for p in Path(__file__).parent.glob("studies/*/settings.py"))


class RunSettings(Schema):
    """What all studies share. `Settings` adds a section for each, from its `settings.py`."""

    studies: list[str] = Field(min_length=1)
    quick: bool
    """Lay `config/quick.yaml` over the defaults."""
    strict: bool
    """Make a data set that cannot be had an error."""
    seed: int
    datasets: dict[Name, Dataset]

    @property
    def command(self) -> str:
        return "analyze" if self.studies == ["analyze"] else "reproduce"


@cache
def settings_class() -> type[RunSettings]:
    modules = {study: import_module(f"factorscope.studies.{study}.settings") for study in STUDIES}
    sections: dict[str, Any] = {study: module.Settings for study, module in modules.items()}
    return create_model("Settings", __base__=RunSettings, **sections)


def load_settings(overrides: Mapping[str, Any], base: Path) -> RunSettings:
    """The defaults with `overrides` merged in. Paths of data files are relative to `base`."""
    values = read_yaml(ROOT / "config/config.yaml")
    values["datasets"] = read_yaml(ROOT / "config/datasets.yaml")
    if overrides.get("quick"):
        values = merge(values, read_yaml(ROOT / "config/quick.yaml"))
    try:
        settings = settings_class().model_validate(merge(values, overrides))
    except ValidationError as error:
        raise FactorscopeError(explain(error, values)) from None
    if settings.command == "reproduce":
        _check_names("study", settings.studies, [name for name in STUDIES if name != "analyze"])
    # One order, so that naming the studies in another changes nothing.
    studies = [
        name for name in dict.fromkeys(values["studies"] + STUDIES) if name in settings.studies
    ]
    datasets = {name: _rooted(dataset, base) for name, dataset in settings.datasets.items()}
    return settings.model_copy(update={"datasets": datasets, "studies": studies})


def read_yaml(path: Path) -> dict[str, Any]:
    try:
        values = yaml.load(path.read_bytes(), yaml.CSafeLoader)
    except yaml.YAMLError as error:
        raise FactorscopeError(f"{path} is not valid YAML: {error}") from None
    if not isinstance(values, dict | None):
        raise FactorscopeError(f"{path} must hold settings as `name: value`.")
    return values or {}


def merge(base: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    """Mappings merge key by key, as with Snakemake's `--configfile`; lists are replaced."""
    merged = dict(base)
    for key, value in over.items():
        both = isinstance(value, Mapping) and isinstance(base.get(key), Mapping)
        merged[key] = merge(base[key], value) if both else value
    return merged


def explain(error: ValidationError, defaults: Any = None) -> str:
    """A line for each bad setting, with the nearest of the `defaults` to a misspelt one."""
    lines = []
    for problem in error.errors():
        message, siblings = problem["msg"], defaults
        if problem["type"] == "extra_forbidden":
            for key in problem["loc"][:-1]:
                siblings = siblings.get(key) if isinstance(siblings, Mapping) else None
            message = "there is no such setting" + _hint(str(problem["loc"][-1]), siblings or [])
        lines.append(f"  {'.'.join(map(str, problem['loc']))}: {message}")
    return "\n".join(["Bad settings:", *lines])


def _hint(name: str, known: Any) -> str:
    return "".join(f"; did you mean {match!r}?" for match in get_close_matches(name, known, n=1))


def _check_names(kind: str, names: list[str], known: list[str]) -> None:
    for name in names:
        if name not in known:
            hint = _hint(name, known) or f"; choose from {', '.join(known)}."
            raise FactorscopeError(f"There is no {kind} {name!r}{hint}")


def check_datasets(settings: RunSettings, names: list[str]) -> None:
    _check_names("data set", names, list(settings.datasets))


def _rooted(dataset: Dataset, base: Path) -> Dataset:
    paths = {} if dataset.editions else dataset.model_dump(include={"ratings", "items"})
    rooted = {part: str(base / Path(path).expanduser()) for part, path in paths.items() if path}
    return dataset.model_copy(update=rooted)
