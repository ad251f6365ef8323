"""One contestant in a process of its own. It does the work once for each line of input."""

import json
import os
import re
import sys
import time
from importlib import import_module
from pathlib import Path

from problem import Problem

if __name__ == "__main__":
    module, function, path, threads, settings = sys.argv[1:]
    # Some peers print; the answers need the pipe to themselves.
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    entry = getattr(import_module(module), function)
    work, quality = entry(Problem(path), int(threads), **json.loads(settings))
    answer: dict[str, float] = {}
    for _ in sys.stdin:
        began = time.perf_counter()
        result = work()
        answer["seconds"] = time.perf_counter() - began
        if "error" not in answer:
            peak = re.findall(r"VmHWM:\s+(\d+)", Path("/proc/self/status").read_text())
            answer["peak_mb"] = int(peak[0]) / 1024
            answer["error"] = float(quality(result))
        print(json.dumps(answer), file=answers, flush=True)
