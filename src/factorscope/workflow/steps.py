"""What a rule hands to Snakemake so that it is rerun exactly when its result could differ."""

import json
import shlex
import sys
from collections.abc import Callable, Iterable
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from factorscope.digests import code_digest, code_files, file_digest, libraries, text_digest

RUNNER = "factorscope.workflow.job"
# Our own threads do the parallel work; a threaded BLAS would make sums depend on the cores.
_ONE_THREAD = [f"{name}_NUM_THREADS=1" for name in ("OMP", "OPENBLAS", "MKL")]
_DISTRIBUTIONS = {
    "PIL": ["pillow"],
    "pandas": ["pandas", "pyarrow", "python-calamine"],
    "sklearn": ["scikit-learn"],
    "yaml": ["pyyaml"],
}


class Steps:
    """Makes the `params` of rules, and remembers their code for the manifest."""

    def __init__(self) -> None:
        self.modules: set[str] = set()

    def __call__(
        self,
        name: str,
        /,
        uses: Any = (),
        raw: Any = None,
        assets: Iterable[Path] = (),
        **settings: Any,
    ) -> dict[str, Callable[..., str]]:
        """The `params` of a rule that calls `run` in the module `factorscope.<name>`.

        `uses` names modules that the step imports by name, and `assets` files that it reads,
        such as templates. `raw` gives the data files of its input `files`, with their checksums.
        Those two and each setting may be a function of the wildcards. Wildcards and `threads`
        reach the step too, if it has parameters of those names.
        """
        module = f"factorscope.{name}"
        self.modules.add(module)
        asset_files = {path: file_digest(path) for path in assets}
        asset_digest = text_digest("".join(asset_files.values()))

        def resolved(wildcards: Any) -> Any:
            values = {key: _given(value, wildcards) for key, value in settings.items()}
            return to_jsonable_python(values)

        def fingerprint(wildcards: Any) -> str:
            code = _code(RUNNER, module, *sorted(_given(uses, wildcards)))
            data = list((_given(raw, wildcards) or {}).values())
            return json.dumps([resolved(wildcards), code, asset_digest, data])

        # Snakemake tracks no parameter that takes files or threads, so those cause no rerun.
        def command(wildcards: Any, input: Any, output: Any, threads: int) -> str:
            data = _given(raw, wildcards) or {}
            files = {"files": list(map(str, data))} if raw else {}
            sources = code_files(RUNNER, module, *_given(uses, wildcards)) | asset_files | data
            job = {
                "module": module,
                "settings": resolved(wildcards),
                "offered": {**dict(wildcards.items()), "threads": threads},
                "input": dict(input.items()) | files,
                "output": dict(output.items()),
                "sources": {str(path): checksum for path, checksum in sources.items()},
            }
            python = [sys.executable, "-P", "-m", RUNNER]
            return shlex.join(["env", *_ONE_THREAD, *python, json.dumps(job)])

        return {"fingerprint": fingerprint, "command": command}

    def digests(self) -> dict[str, str]:
        """The digest of each step's code."""
        return {module: code_digest(RUNNER, module) for module in sorted(self.modules)}

    def versions(self) -> dict[str, str]:
        """The versions of the libraries that the steps import."""
        return _versions(RUNNER, *self.modules)


def _given(value: Any, wildcards: Any) -> Any:
    return value(wildcards) if callable(value) else value


@cache
def _code(*modules: str) -> tuple[str, dict[str, str]]:
    return code_digest(*modules), _versions(*modules)


def _versions(*modules: str) -> dict[str, str]:
    imported = [name for name in libraries(*modules) if name not in sys.stdlib_module_names]
    names = sorted(found for name in imported for found in _DISTRIBUTIONS.get(name, [name]))
    return {"python": "{}.{}".format(*sys.version_info), **{name: _version(name) for name in names}}


_version = cache(metadata.version)
