"""Running the real command line, in a copy of the project that a test may edit."""

import json
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parent.parent


def command(*arguments):
    return [sys.executable, "-m", "factorscope", *map(str, arguments)]


def factorscope(*arguments, fails=False, **options):
    """What the command printed. It must succeed or fail as expected, and show no traceback."""
    done = subprocess.run(command(*arguments), capture_output=True, text=True, **options)
    said = done.stdout + done.stderr
    assert bool(done.returncode) == fails, said
    assert "Traceback" not in said
    return said


def jobs(said):
    """How many jobs of each rule ran or, in a dry run, would run."""
    found = re.findall(r"^\[\d+/\d+\] (\w+)$|^(?:local)?rule (\w+):$", said, re.MULTILINE)
    return Counter(ran or planned for ran, planned in found if "all" not in (ran, planned))


def tables(out):
    listed = json.loads((out / "manifest.json").read_text())["outputs"]
    return {name: (out / name).read_bytes() for name in listed if name.endswith(".csv")}


def copy_project(folder):
    """The environment in which `factorscope` runs a copy of the code in `folder`."""
    for name in ("src", "workflow", "config", "profiles"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("Snakefile", "requirements.lock"):
        shutil.copy(ROOT / name, folder)
    return os.environ | {"PYTHONPATH": str(folder / "src"), "FACTORSCOPE_SOURCES": "folder"}


def replace_in(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))
