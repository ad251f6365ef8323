"""The names of a study's files, for its rules."""

from collections.abc import Iterable
from dataclasses import dataclass, field


def prepared(part: str, dataset: str = "{dataset}") -> str:
    """A data set's table of `ratings`, `items` or `users`."""
    return f"work/data/{dataset}/{part}.parquet"


@dataclass
class Study:
    """Outputs that are declared through this object are published: they go into the report,
    the manifest and archives. Everything else belongs under `work/`."""

    name: str
    datasets: list[str]
    """Those that could be had."""
    deciding: list[str]
    """Those, whether had or not, that the claims are judged on."""
    published: list[str] = field(default_factory=list)
    evidence_files: list[str] = field(default_factory=list)

    def table(self, name: str) -> str:
        """A published table, as an input."""
        return f"{self.name}/tables/{name}.csv"

    def each(self, pattern: str) -> list[str]:
        """A path with `{dataset}` in it, for every data set at hand."""
        return [pattern.format(dataset=dataset) for dataset in self.datasets]

    def tables(self, *names: str) -> dict[str, str]:
        """Tables, as outputs."""
        self.published += map(self.table, names)
        return {name: self.table(name) for name in names}

    def latex(self, *names: str) -> dict[str, str]:
        """LaTeX tables, as the outputs `<name>_latex`."""
        paths = {f"{name}_latex": f"{self.name}/tables/{name}.tex" for name in names}
        self.published += paths.values()
        return paths

    def figures(self, *names: str) -> dict[str, Iterable[str]]:
        """Figures, as outputs: each is a PNG and a PDF file."""
        paths = {n: [f"{self.name}/figures/{n}.{kind}" for kind in ("png", "pdf")] for n in names}
        self.published += [path for pair in paths.values() for path in pair]
        return dict(paths)

    def evidence(self, name: str = "evidence") -> str:
        """A list of `Evidence` for the claims, as an output; `name` may hold `{dataset}`."""
        path = f"work/{self.name}/{name}.json"
        self.evidence_files += self.each(path) if "{dataset}" in path else [path]
        return path
