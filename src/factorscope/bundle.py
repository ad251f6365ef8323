"""Where our own files are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# The Snakefile, its rules and the configuration: in the wheel, or in the checkout.
ROOT = _PACKAGE / "bundle" if (_PACKAGE / "bundle").is_dir() else _PACKAGE.parent.parent
# The folder inside an output folder that marks it as ours, and holds its lock.
OURS = ".factorscope"
