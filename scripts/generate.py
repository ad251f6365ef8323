"""Writes the files that derive from the code: the settings' JSON schema and the DAG's picture."""

import json
import os
import subprocess
import sys
import tempfile
from typing import Any

from factorscope.bundle import ROOT
from factorscope.config import settings_class


def schema() -> dict[str, Any]:
    """A user's file holds only what it changes, so nothing in it is required."""
    described = settings_class().model_json_schema()
    for part in (described, *described["$defs"].values()):
        part.pop("required", None)
    return described


def dag_picture() -> bytes:
    with tempfile.TemporaryDirectory() as out:
        command = [sys.executable, "-m", "factorscope", "reproduce", "affect", "--out", out]
        offline = os.environ | {"FACTORSCOPE_SOURCES": "folder"}
        # Up to the manifest: the rule `all` would add an arrow from every other.
        command += ["--", "manifest.json", "--rulegraph"]
        graph = subprocess.check_output(command, env=offline)
    return subprocess.check_output(["dot", "-Tsvg"], input=graph)


if __name__ == "__main__":
    (ROOT / "workflow/schemas/config.schema.json").write_text(json.dumps(schema(), indent=1) + "\n")
    (ROOT / "docs/dag.svg").write_bytes(dag_picture())
