"""Digests of files, and of code by what it does: comments and layout do not count."""

import ast
import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parent


def file_digest(path: Path) -> str:
    """The SHA-256 of a file."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def text_digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


@dataclass(frozen=True)
class _Source:
    digest: str
    checksum: str  # of the very bytes that were digested
    imports: frozenset[str]


def code_digest(*modules: str) -> str:
    """A digest of the modules and of every project module that they import, however indirectly."""
    return text_digest("".join(name + _source(name).digest for name in _closure(modules)))


def code_files(*modules: str) -> dict[Path, str]:
    """The files behind that digest, with the SHA-256 that each had when it was read."""
    return {_path(name): _source(name).checksum for name in _closure(modules)}


def libraries(*modules: str) -> list[str]:
    """The top-level names of everything else that the same modules import."""
    imports = {name for module in _closure(modules) for name in _source(module).imports}
    return sorted({name.partition(".")[0] for name in imports} - {PACKAGE.name})


def _path(module: str) -> Path:
    return PACKAGE.parent.joinpath(*module.split(".")).with_suffix(".py")


@cache
def _is_ours(module: str) -> bool:
    # A package's __init__.py is no such module: ours hold no logic, only lazy re-exports.
    return module.startswith(f"{PACKAGE.name}.") and _path(module).is_file()


def _closure(modules: Iterable[str]) -> list[str]:
    found, pending = set(), list(modules)
    while pending:
        if (module := pending.pop()) not in found:
            found.add(module)
            pending.extend(filter(_is_ours, _source(module).imports))
    return sorted(found)


@cache
def _source(module: str) -> _Source:
    code = _path(module).read_bytes()
    imports: set[str] = set()
    outline = []
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Import):
            imports.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            imports.update([node.module], (f"{node.module}.{alias.name}" for alias in node.names))
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = ""  # a docstring is a comment too
        outline.append(_outline(node))
    checksum = hashlib.sha256(code).hexdigest()
    return _Source(text_digest(ascii(outline)), checksum, frozenset(imports))


def _outline(value: object, top: bool = True) -> object:
    """A node with its children by kind alone. Unlike `ast.dump`, it is the same in every version of
    Python, since the fields that they add are empty in code that runs on all of them."""
    if isinstance(value, list):
        return [_outline(item, top=False) for item in value]
    if not isinstance(value, ast.AST):
        return value
    fields = ast.iter_fields(value) if top else ()
    filled = {name: _outline(item, top=False) for name, item in fields if item or name == "value"}
    return type(value).__name__, filled
