"""The last step of a run: its settings, its lock file and its manifest."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import yaml

from factorscope.bundle import ROOT
from factorscope.digests import file_digest, text_digest
from factorscope.provenance.manifest import Manifest


def run(files: list[Path], private: list[Path], manifest: dict[str, Any]) -> dict[str, object]:
    root = min(files, key=lambda path: len(path.parts)).parent

    def checksums(paths: list[Path]) -> dict[str, str]:
        return {path.relative_to(root).as_posix(): file_digest(path) for path in sorted(paths)}

    settings = yaml.safe_dump(manifest["settings"], allow_unicode=True, sort_keys=False)
    lock = (ROOT / "requirements.lock").read_text("utf-8")
    ours = {"settings.yaml": text_digest(settings), "requirements.lock": text_digest(lock)}
    return {
        "settings": settings,
        "lock": lock,
        "manifest": Manifest(
            **manifest,
            date=datetime.now(UTC).date().isoformat(),
            outputs=checksums(files) | ours,
            private=checksums(private),
        ),
    }
