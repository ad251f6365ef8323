"""What a run is made of: its settings, the data that could be had, its studies and its steps."""

from collections.abc import Iterable
from importlib import metadata
from pathlib import Path
from typing import Any

from factorscope.config import RunSettings, check_datasets
from factorscope.data.locate import Located, locate
from factorscope.digests import PACKAGE, text_digest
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
        self.private: list[str] = []
        self._published: list[str] = []

    def study(
        self,
        name: str,
        datasets: Iterable[str] = (),
        others: Iterable[str] = (),
        required: bool = False,
    ) -> Study:
        """Add a study. Its claims are judged on `datasets`, unless simulated; not on `others`."""
        datasets = list(datasets)
        wanted = list(dict.fromkeys([*datasets, *others]))
        check_datasets(self.settings, wanted)
        deciding = [d for d in datasets if not self.settings.datasets[d].simulated]
        self.studies.append(Study(name, [d for d in wanted if self._has(d, required)], deciding))
        return self.studies[-1]

    def raw(self, dataset: str, *names: str | None) -> dict[Path, str]:
        """The raw files of a data set, with their checksums: those named, or else all."""
        found = self.data[dataset]
        return {found.paths[name]: found.checksums[name] for name in names or found.paths if name}

    def megabytes(self, dataset: str) -> float:
        return sum(path.stat().st_size for path in self.raw(dataset)) / 1e6

    def threads(self, dataset: str) -> int:
        """One for each 20 MB of raw data: small jobs are mostly start-up, and run side by side."""
        return min(8, 1 + int(self.megabytes(dataset) / 20))

    def publish(self, path: str, private: bool = False) -> str:
        """An output that belongs to no one study. A private one stays out of archives."""
        (self.private if private else self._published).append(path)
        return path

    def published(self) -> list[str]:
        """Every published output that has been declared so far."""
        return sorted([*self._published, *(path for s in self.studies for path in s.published)])

    def templates(self) -> list[Path]:
        own = [f"studies/{name}/*.j2" for name in self.settings.studies]
        return sorted(
            path for pattern in ("report/templates/*", *own) for path in PACKAGE.glob(pattern)
        )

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

    def manifest(self) -> dict[str, Any]:
        """All of the manifest that is known before anything runs."""
        code = self.step.digests()
        return {
            "command": self.settings.command,
            "settings": self.portable_settings(),
            "seeds": {"run": self.settings.seed},
            "versions": {"factorscope": metadata.version("factorscope"), **self.step.versions()},
            "code_digest": text_digest("".join(code.values())),
            "code": code,
            "inputs": self.datasets(),
        }

    def _has(self, dataset: str, required: bool) -> bool:
        if dataset not in self.data:
            self.data[dataset] = locate(dataset, self.settings.datasets[dataset], self._fetch)
        if (missing := self.data[dataset].missing) and (required or self.settings.strict):
            raise FactorscopeError(f"The data set {dataset} cannot be had. {missing}")
        return not missing
