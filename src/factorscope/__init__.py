"""Latent-factor recommenders, and what their factors mean."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from factorscope.data.ratings import Ratings
    from factorscope.data.reading.ratings import read_ratings
    from factorscope.errors import FactorscopeError
    from factorscope.factors.interpret import interpret

__all__ = ["FactorscopeError", "Ratings", "interpret", "read_ratings"]

# Imported on first use: `factorscope --help` and each workflow job load only what they need.
_MODULES = {
    "FactorscopeError": "errors",
    "Ratings": "data.ratings",
    "interpret": "factors.interpret",
    "read_ratings": "data.reading.ratings",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
