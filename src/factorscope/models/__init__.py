"""Recommenders behind one interface, `Model`: `from factorscope.models import ImplicitALS`."""

from importlib import import_module
from typing import Any

from factorscope.models.catalogue import modules


def __getattr__(name: str) -> Any:
    if name not in modules():
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(modules()[name]), name)


def __dir__() -> list[str]:
    return sorted(modules())
