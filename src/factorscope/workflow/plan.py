"""What a run is made of: its settings, the data that could be had, its studies and its steps."""

from collections.abc import Iterable
from importlib import metadata
from pathlib import Path
from typing import Any

from factorscope.config import RunSettings, check_datasets
from factorscope.data.locate import Located, locate
from factorscope.digests import text_digest
from factorscope.errors import FactorscopeError
from factorscope.workflow.steps import Steps
from factorscope.workflow.study import Study


class Plan:
    """Filled in while the Snakefile is read, since the shape of the DAG depends on the data."""

    def __init__(self, settings: RunSettings, fetch: bool) -> None:
        self.settings, self._fetch = settings, fetch
        self.step = Steps()
        self.data: dict[str, Located] = {}
        self.studies: list[Study] = []

    def study(self, name: str, datasets: Iterable[str] = (), others: Iterable[str] = ()) -> Study:
        """Add a study. Its claims are judged on `datasets`, unless simulated; not on `others`."""
        datasets = list(datasets)
        wanted = list(dict.fromkeys([*datasets, *others]))
        check_datasets(self.settings, wanted)
        deciding = [d for d in datasets if not self.settings.datasets[d].simulated]
        self.studies.append(Study(name, list(filter(self._has, wanted)), deciding))
        return self.studies[-1]

    def files(self, dataset: str, *names: str | None) -> list[Path]:
        """The raw files of a data set: those named, or else all."""
        paths = self.data[dataset].paths
        return [paths[name] for name in names or paths if name]

    def checksums(self, dataset: str, *names: str | None) -> list[str]:
        checksums = self.data[dataset].checksums
        return [checksums[name] for name in names or checksums if name]

    def published(self) -> list[str]:
        return sorted(path for study in self.studies for path in study.published)

    def datasets(self) -> dict[str, dict[str, Any]]:
        """What the report and the manifest say of each data set; no path of this machine."""
        described = {"title", "citation", "terms", "caveat", "simulated"}
        return {
            name: self.settings.datasets[name].model_dump(include=described)
            | {
                "files": {Path(file).name: sha256 for file, sha256 in found.checksums.items()},
                "missing": found.missing,
            }
            for name, found in sorted(self.data.items())
        }

    def portable_settings(self) -> dict[str, Any]:
        """The settings that shaped this run, with users' files by name alone."""
        names = {"studies", "quick", "seed", *self.settings.studies}
        settings = self.settings.model_dump(mode="json", include=names)
        settings["datasets"] = {}
        for name in sorted(self.data):
            entry = self.settings.datasets[name].model_dump(mode="json", exclude_defaults=True)
            files = {part: Path(entry[part]).name for part in ("ratings", "items") if part in entry}
            settings["datasets"][name] = entry | files
        return settings

    def manifest(self, command: str) -> dict[str, Any]:
        """All of the manifest that is known before anything runs."""
        code = self.step.digests()
        return {
            "command": command,
            "settings": self.portable_settings(),
            "seeds": {"run": self.settings.seed},
            "versions": {"factorscope": metadata.version("factorscope"), **self.step.versions()},
            "code_digest": text_digest("".join(code.values())),
            "code": code,
            "inputs": self.datasets(),
        }

    def _has(self, dataset: str) -> bool:
        if dataset not in self.data:
            self.data[dataset] = locate(dataset, self.settings.datasets[dataset], self._fetch)
        if (missing := self.data[dataset].missing) and self.settings.strict:
            raise FactorscopeError(f"The data set {dataset} cannot be had. {missing}")
        return not missing
