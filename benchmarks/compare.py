"""Times every task, taking turns with the peers, and writes results/benchmarks/peers.csv."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

import pandas as pd
from datasets import prepare
from tasks import TASKS, Task

HERE = Path(__file__).resolve().parent
OUT = HERE.parent / "results/benchmarks"
ROUNDS, PATIENCE = 4, 3.0  # a peer whose runs add up to this many seconds is run no more
ONE_THREAD = {"surprise"}
AVX2 = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx2,+fma"}


class Contestant:
    def __init__(self, name: str, threads: int, task: Task, data: Path, **settings: Any) -> None:
        ours = name.startswith("factorscope")
        python = sys.executable if ours else HERE.parent / ".venv-peers/bin/python"
        entry = ["ours", task.kind] if ours else ["peers", f"{task.kind}_{name}"]
        # implicit and irspack run their own threads in ALS, and ask for a BLAS with one.
        blas = threads if task.kind in ("top", "ranking") else 1
        env = os.environ | {"OPENBLAS_NUM_THREADS": str(blas)} | (AVX2 if "AVX2" in name else {})
        command = [
            python,
            HERE / "worker.py",
            *entry,
            data,
            str(threads),
            json.dumps(task.settings | settings),
        ]
        with (OUT / "peers.log").open("a") as log:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": log}
            self.process = subprocess.Popen(command, env=env, text=True, bufsize=1, **pipes)
        self.name, self.threads, self.times = name, threads, []
        self.run()

    def run(self) -> None:
        self.process.stdin.write("\n")
        if not (line := self.process.stdout.readline()):
            sys.exit(f"{self.name} failed; see {OUT / 'peers.log'}")
        self.answer = json.loads(line)
        self.times.append(self.answer["seconds"])

    def result(self) -> dict[str, Any]:
        self.process.communicate()
        return {
            "contestant": self.name,
            "threads": self.threads,
            **self.answer,
            "seconds": min(self.times),
        }


def race(task: Task, data: Path) -> pd.DataFrame:
    """Each contestant's best time. `ratio` compares it with ours, each on its best threads."""
    peers = [
        Contestant(name, threads, task, data)
        for name in task.targets
        for threads in (1, 2)
        if threads == 1 or name not in ONE_THREAD or task.kind == "sweep"
    ]
    goal = min(peer.answer["error"] for peer in peers) * (1 + task.tolerance)
    entries = ("factorscope", 1), ("factorscope", 2), ("factorscope AVX2", 2)
    ours = [Contestant(name, threads, task, data, goal=goal) for name, threads in entries]
    for _ in range(ROUNDS - 1):
        for contestant in [*ours, *(peer for peer in peers if sum(peer.times) < PATIENCE)]:
            contestant.run()
    table = pd.DataFrame([contestant.result() for contestant in [*peers, *ours]])
    best = table.groupby("contestant")["seconds"].min()
    of_peers = table["contestant"].map(best[list(task.targets)])
    return table.assign(
        task=task.name,
        data=task.data,
        ratio=of_peers / best["factorscope"],
        ratio_avx2=of_peers / best["factorscope AVX2"],
        target=table["contestant"].map(task.targets),
        equal_quality=all(contestant.answer["error"] <= goal for contestant in ours),
    )


def main(patterns: list[str]) -> None:
    OUT.mkdir(parents=True, exist_ok=True)
    tables = []
    for task in TASKS:
        label = f"{task.name} on {task.data}"
        if any(p in label for p in patterns or [""]) and (data := prepare(task.data, OUT)):
            tables.append(race(task, data))
            shown = tables[-1].drop(columns=["task", "data"])
            text = shown.to_string(index=False, na_rep="", float_format="{:.4g}".format)
            print(f"\n{label}\n{text}", flush=True)
    everything = pd.concat(tables).set_index(["task", "data"])
    everything.to_csv(OUT / "peers.csv", float_format="%.5g")
    short = everything[(everything["ratio"] < everything["target"]) | ~everything["equal_quality"]]
    print("\nShort of the target or of equal quality:", *short.index.unique(), sep="\n  ")


if __name__ == "__main__":
    main(sys.argv[1:])
