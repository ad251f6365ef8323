"""Kill the quick run at random moments; each resumed run must give the clean run's tables.

.venv/bin/python scripts/kill_test.py [--kills 20] [--seed 0]
"""

import argparse
import json
import os
import random
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

# How the run is hit: Ctrl-C, kill -9 of everything, or kill -9 of the command alone.
BLOWS = {
    "interrupt": lambda pid: os.killpg(pid, signal.SIGINT),
    "kill all": lambda pid: os.killpg(pid, signal.SIGKILL),
    "kill the command": lambda pid: os.kill(pid, signal.SIGKILL),
}


def start(out: Path) -> subprocess.Popen[bytes]:
    command = [sys.executable, "-m", "factorscope", "reproduce", "--quick", "--out", str(out)]
    with out.with_suffix(".log").open("ab") as log:
        return subprocess.Popen(command, stdout=log, stderr=log, start_new_session=True)


def finish(out: Path) -> dict[str, bytes]:
    if start(out).wait():
        sys.exit(out.with_suffix(".log").read_text())
    outputs = json.loads((out / "manifest.json").read_bytes())["outputs"]
    return {name: (out / name).read_bytes() for name in outputs if name.endswith((".csv", ".tex"))}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    chance = random.Random(options.seed)
    with tempfile.TemporaryDirectory() as scratch:
        began = time.monotonic()
        expected = finish(Path(scratch, "clean"))
        length, kills, failures = time.monotonic() - began, 0, 0
        while kills < options.kills:
            out = Path(tempfile.mkdtemp(dir=scratch))
            moment, blow = chance.uniform(0, length), chance.choice(list(BLOWS))
            victim = start(out)
            try:
                victim.wait(moment)
            except subprocess.TimeoutExpired:
                BLOWS[blow](victim.pid)
                victim.wait()
                kills, same = kills + 1, finish(out) == expected
                failures += not same
                print(f"{blow} at {moment:.1f} s: {'same' if same else 'OTHER'} tables", flush=True)
    print(
        f"{kills - failures} of {kills} resumed runs gave the clean run's {len(expected)} tables."
    )
    sys.exit(failures > 0)


if __name__ == "__main__":
    main()
