"""Break central formulas one at a time, in a copy of the source: a test must fail for each."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
QUICK_TESTS = ["tests/models", "tests/evaluation", "tests/factors", "tests/studies"]

# What breaks, in which file, and how.
BREAKS = [
    ("SGD's update", "kernels/sgd.py", "q_rate * p, q_keep * q", "q_rate * q, q_keep * q"),
    ("SGD's penalty", "models/sgd.py", "1 - decayed * penalties", "1 + decayed * penalties"),
    ("ALS's confidence", "models/als.py", "1 + alpha * self", "alpha * self"),
    ("ALS's shortcut", "models/als.py", "(c - 1).astype(np.float32)", "c.astype(np.float32)"),
    ("the percentile rank", "evaluation/ranking.py", "self.candidates - 1\n", "self.candidates\n"),
    ("nDCG's discount", "evaluation/ranking.py", "np.arange(self.k) + 2", "np.arange(self.k) + 3"),
    ("RMSE", "evaluation/errors.py", "np.sqrt(np.mean(np.square(", "np.mean(np.sqrt(np.square("),
    ("the bias baseline", "models/baselines.py", "user_sums - rated @", "user_sums + rated @"),
    (
        "kNN's weighted mean",
        "models/knn.py",
        "quotient(weighted, total + self.damping)",
        "weighted",
    ),
    ("the centred cosine", "models/similarity.py", "= centred_rows(matrix)", "= matrix"),
    ("IDF", "models/content.py", "idf = np.log2(", "idf = np.log("),
    ("the principal axes", "factors/axes.py", "basis @ Vt.T *", "basis *"),
    ("the groups' threshold", "factors/groups.py", "HIGH, LOW = 0.7, 0.3", "HIGH, LOW = 0.6, 0.3"),
    ("Holm's correction", "factors/resampling.py", "np.arange(len(order), 0, -1)", "len(order)"),
]


def first_failure(file: str, right: str, wrong: str) -> str | None:
    with tempfile.TemporaryDirectory() as scratch:
        for name in ("src", "config"):
            shutil.copytree(ROOT / name, Path(scratch, name))
        path = Path(scratch, "src/factorscope", file)
        if right not in (source := path.read_text()):
            sys.exit(f"{file} no longer holds {right!r}")
        path.write_text(source.replace(right, wrong, 1))
        command = [sys.executable, "-m", "pytest", "-q", "-x", "--tb=no", *QUICK_TESTS]
        env = os.environ | {"PYTHONPATH": str(Path(scratch, "src"))}
        said = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True).stdout
    return next((line.split()[1] for line in said.splitlines() if line.startswith("FAILED")), None)


if __name__ == "__main__":
    survivors = 0
    for formula, *edit in BREAKS:
        failure = first_failure(*edit)
        survivors += failure is None
        print(f"{formula}: {failure or 'NO TEST FAILED'}", flush=True)
    sys.exit(survivors > 0)
