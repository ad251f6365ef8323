"""Two runs side by side: number by number, verdict by verdict, and why they might differ."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from factorscope.provenance.stored import StoredRun

RELATIVE, ABSOLUTE = 1e-3, 1e-3
Row = dict[str, str]


@dataclass
class Comparison:
    differences: list[str] = field(default_factory=list)
    """Of results: these make a mismatch."""
    causes: list[str] = field(default_factory=list)
    """The settings, data, code and libraries that differ, which alone are no mismatch."""
    not_run: list[str] = field(default_factory=list)
    tables: int = 0
    verdicts: int = 0
    changed_verdicts: int = 0


def compare(
    ours: StoredRun, theirs: StoredRun, relative: float = RELATIVE, absolute: float = ABSOLUTE
) -> Comparison:
    """Numbers agree if they are within `relative` of the larger, or within `absolute`."""
    return _Comparer(ours, theirs, relative, absolute).run()


@dataclass
class _Comparer:
    ours: StoredRun
    theirs: StoredRun
    relative: float
    absolute: float

    def run(self) -> Comparison:
        self.result, runs = Comparison(), (self.ours, self.theirs)
        studies = [set(run.manifest.settings["studies"]) for run in runs]
        had = [
            {name for name, d in run.manifest.inputs.items() if not d["missing"]} for run in runs
        ]
        self.left_out = studies[0] ^ studies[1]
        self.lacking = {
            name for run in runs for name, d in run.manifest.inputs.items() if d["missing"]
        }
        for run, own in zip(runs, studies, strict=True):
            self.result.not_run += [
                f"the study {s}, in {run.path}" for s in sorted(self.left_out - own)
            ]
        self.result.causes += self._causes(studies[0] & studies[1], had[0] & had[1])
        for name in sorted({*self.ours.manifest.outputs, *self.theirs.manifest.outputs}):
            if name.endswith(".csv") and name.partition("/")[0] not in self.left_out:
                self._file(name)
        return self.result

    def _causes(self, studies: set[str], datasets: set[str]) -> Iterator[str]:
        def facts(run: StoredRun) -> dict[str, Any]:
            manifest, settings = run.manifest, run.manifest.settings
            shared = {name: settings[name] for name in ("quick", "seed", *studies)}
            shared["datasets"] = {name: settings["datasets"][name] for name in datasets}
            return {
                **_flat("setting ", shared),
                **{f"data {name}": manifest.inputs[name]["files"] for name in datasets},
            }

        first, second = facts(self.ours), facts(self.theirs)
        for key in sorted({*first, *second}):
            if (a := first.get(key)) != (b := second.get(key)):
                yield f"{key}: " + ("other files" if key.startswith("data") else f"{a} against {b}")
        ours, theirs = self.ours.manifest, self.theirs.manifest
        for name, version in ours.versions.items():
            if theirs.versions.get(name, version) != version:
                yield f"library {name}: {version} against {theirs.versions[name]}"
        if steps := [
            step for step, digest in ours.code.items() if theirs.code.get(step, digest) != digest
        ]:
            yield f"code of {', '.join(step.removeprefix('factorscope.') for step in steps)}"

    def _file(self, name: str) -> None:
        runs = self.ours, self.theirs
        if absent := [run.path for run in runs if name not in run.manifest.outputs]:
            found = self.result.not_run if self.lacking else self.result.differences
            found.append(f"{name} is not in {absent[0]}")
        elif name == "claims.csv":
            self._claims()
        elif name != "checks.csv":  # its numbers are in the studies' tables too
            self.result.tables += 1
            if self.ours.manifest.outputs[name] != self.theirs.manifest.outputs[name]:
                tables = [list(filter(self._in_both, run.rows(name))) for run in runs]
                self.result.differences += (f"{name}: {text}" for text in self._table(*tables))

    def _in_both(self, row: Row) -> bool:
        dataset = row.get("dataset", "").partition("/")[0]
        return dataset not in self.lacking and row.get("study") not in self.left_out

    def _table(self, first: list[Row], second: list[Row]) -> Iterator[str]:
        if self.lacking and not (first and second):
            return  # an example, from whichever data set was at hand
        if len(first) != len(second):
            yield f"{len(first)} rows against {len(second)}"
        elif first and list(first[0]) != list(second[0]):
            yield f"other columns ({', '.join(sorted(first[0].keys() ^ second[0].keys()))})"
        elif unequal := [
            f"row {number}, {column}: {a[column]} against {b[column]}"
            for number, (a, b) in enumerate(zip(first, second, strict=True), start=1)
            for column in a
            if not self._same(a[column], b[column])
        ]:
            yield "; ".join(unequal[:3]) + f"; and {len(unequal) - 3} more" * (len(unequal) > 3)

    def _claims(self) -> None:
        tables = []
        for run in (self.ours, self.theirs):
            rows = run.rows("claims.csv")
            for name in sorted(self.lacking):
                ids = [
                    row["id"]
                    for row in rows
                    if (row["dataset"], row["verdict"]) == (name, "not run")
                ]
                self.result.not_run += [f"{', '.join(ids)} on {name}, in {run.path}"] if ids else []
            tables.append(
                {(r["id"], r["dataset"], r["claim"]): r for r in filter(self._in_both, rows)}
            )
        for key in tables[0] | tables[1]:
            a, b = (table.get(key, {"verdict": "absent", "obtained": ""}) for table in tables)
            self.result.verdicts += 1
            self.result.changed_verdicts += a["verdict"] != b["verdict"]
            if a["verdict"] != b["verdict"] or not self._same_printed(a["obtained"], b["obtained"]):
                says = (f"{row['verdict']} ({row['obtained']})" for row in (a, b))
                self.result.differences.append(f"{key[0]} on {key[1]}: {' against '.join(says)}")

    def _same_printed(self, a: str, b: str) -> bool:
        """Rounded numbers may also differ by one in their last digit."""
        digit = 1.01 * 10.0 ** -len(a.partition(";")[0].partition(".")[2])
        return a.count(";") == b.count(";") and all(
            self._same(x, y, digit) for x, y in zip(a.split(";"), b.split(";"), strict=True)
        )

    def _same(self, a: str, b: str, slack: float = 0.0) -> bool:
        try:
            return a == b or math.isclose(
                float(a), float(b), rel_tol=self.relative, abs_tol=self.absolute + slack
            )
        except ValueError:
            return False


def _flat(prefix: str, values: Mapping[str, Any]) -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in values.items():
        flat |= (
            _flat(f"{prefix}{key}.", value)
            if isinstance(value, Mapping)
            else {f"{prefix}{key}": value}
        )
    return flat
