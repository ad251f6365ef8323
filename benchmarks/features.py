"""Times each feature through Python, the command line and the workflow, on simulated ratings.

.venv/bin/python benchmarks/features.py [python] [commands] [workflow]
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow.compute as pc
from datasets import GENERATED

from factorscope import interpret, models
from factorscope.data.simulate import long_tailed
from factorscope.data.splits import holdout
from factorscope.evaluation.ranking import rank

OUT = Path(__file__).resolve().parent.parent / "results/benchmarks"
SIZES = {
    "small": (52, 70, 3_000),
    "100k": (1_000, 1_700, 100_000),
    "1M": GENERATED["1M"],
    "10M": GENERATED["10M"],
}
MODELS = "BiasBaseline SGDFactorization MaskedNMF AlternatingLowRank ItemKNN UserKNN"
MODELS += " InterpolationWeights Popularity CosineNeighbourhood ImplicitALS"
Row = tuple[str, str, float, float]


def best_time(work: Callable[[], Any]) -> float:
    """The better of two runs, since the first may compile."""
    times = []
    for _ in range(2):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return min(times)


def measure(*command: object) -> tuple[float, float]:
    """Seconds, and the peak megabytes of the largest process."""
    began = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, *map(str, command)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"Failed: {command}")
    return time.perf_counter() - began, usage.ru_maxrss / 1024


factorscope = partial(measure, "-m", "factorscope")


def attributes(items: pd.Index) -> pd.DataFrame:
    columns = np.random.default_rng(0).normal(size=(len(items), 3))
    return pd.DataFrame(columns, items.rename("item"), ["a", "b", "c"]).assign(
        theme=np.arange(len(items)) // 3
    )


def python(scratch: Path) -> Iterator[Row]:
    for size in ("small", "1M"):
        ratings = long_tailed(*SIZES[size], seed=1)
        train, test = holdout(ratings, 0.1, seed=0)
        pairs = test.to_frame()
        works = {
            "split": partial(holdout, ratings, 0.1, seed=0),
            "interpret, with themes": partial(
                interpret, ratings, attributes(ratings.item_ids), "theme"
            ),
        }
        for name in MODELS.split():
            model = getattr(models, name)()
            works[f"{name}: fit"] = partial(model.fit, train)
            works[f"{name}: predict"] = partial(model.predict, pairs["user"], pairs["item"])
            works[f"{name}: recommend"] = partial(model.recommend, train.user_ids)
        works["ImplicitALS: ranking metrics"] = partial(rank, model, test)
        for feature, work in works.items():
            yield feature, size, best_time(work), np.nan


def write_files(size: str, folder: Path) -> None:
    ratings = long_tailed(*SIZES[size], seed=1)
    rows = ratings.to_frame().sample(frac=1, random_state=0)
    rows.to_csv(folder / "ratings.csv", index=False, float_format="%g")
    # As a shop would export them: long ids, and times with the day first.
    times = np.random.default_rng(0).integers(1.2e9, 1.7e9, len(rows)).astype("datetime64[s]")
    rows.assign(
        user=rows["user"].str.pad(14, fillchar="U"),
        item=rows["item"].str.pad(14, fillchar="B"),
        time=pc.strftime(times, "%d/%m/%Y %H:%M").to_numpy(zero_copy_only=False),
    ).to_csv(folder / "dated.csv", index=False, float_format="%g")
    attributes(ratings.item_ids).to_csv(folder / "items.csv")


def commands(scratch: Path) -> Iterator[Row]:
    yield "--help", "", *min(factorscope("--help") for _ in range(3))
    for size in SIZES:
        (folder := scratch / size).mkdir()
        # In a process of its own, or each child's peak memory would start from this one's.
        measure(__file__, "write", size, folder)
        ratings, out = folder / "ratings.csv", folder / "out"
        analyze = (
            "analyze",
            ratings,
            "--items",
            folder / "items.csv",
            "--group",
            "theme",
            "--out",
            out,
        )
        yield "inspect", size, *min(factorscope("inspect", ratings) for _ in range(2))
        dated = folder / "dated.csv"
        yield "inspect, dated", size, *min(factorscope("inspect", dated) for _ in range(2))
        yield "analyze", size, *factorscope(*analyze)
        yield "analyze, nothing to do", size, *factorscope(*analyze)
        yield (
            "recommend --explain",
            size,
            *min(factorscope("recommend", out, "--user", 7, "--explain") for _ in range(2)),
        )
        yield "archive", size, *factorscope("archive", out, folder / "run.zip")
        yield "verify", size, *factorscope("verify", folder / "run.zip")
        yield "analyze --implicit", size, *factorscope(*analyze, "--implicit")


def workflow(scratch: Path) -> Iterator[Row]:
    yield "reproduce --quick", "", *factorscope("reproduce", "--quick", "--out", scratch / "quick")
    full = "reproduce", "--strict", "--out", scratch / "full"
    yield "reproduce", "", *factorscope(*full)
    yield "reproduce, nothing to do", "", *min(factorscope(*full) for _ in range(3))
    for studies in ("affect", "implicit", "nmf lowrank ladder", "calibration"):
        command = "reproduce", *studies.split(), "--strict", "--out", scratch / studies
        yield f"reproduce {studies}", "", *factorscope(*command)


def main(names: list[str]) -> None:
    OUT.mkdir(parents=True, exist_ok=True)
    for part in (commands, workflow, python):
        if part.__name__ in names or not names:
            with tempfile.TemporaryDirectory() as scratch:
                rows = []
                for row in part(Path(scratch)):
                    rows.append(row)
                    print("{:36}{:8}{:9.3f} s{:8.0f} MB".format(*row), flush=True)
            table = pd.DataFrame(rows, columns=["feature", "size", "seconds", "peak_mb"])
            table.to_csv(OUT / f"{part.__name__}.csv", index=False, float_format="%.4g")


if __name__ == "__main__":
    if sys.argv[1:2] == ["write"]:
        write_files(sys.argv[2], Path(sys.argv[3]))
    else:
        main(sys.argv[1:])
