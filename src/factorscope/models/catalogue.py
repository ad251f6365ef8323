"""Models by name, as settings and stored models give them. A new file here needs no entry."""

from __future__ import annotations

import re
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import ValidationError

from factorscope.errors import FactorscopeError

if TYPE_CHECKING:
    from factorscope.models.base import Model


@cache
def modules() -> dict[str, str]:
    """The module of each public class in this package, found without importing any of them."""
    return {
        name: f"{__package__}.{path.stem}"
        for path in sorted(Path(__file__).parent.glob("*.py"))
        for name in re.findall(r"^class ([A-Z]\w*)", path.read_text("utf-8"), re.MULTILINE)
    }


def module_of(model: str) -> str:
    if model not in modules():
        raise FactorscopeError(f"There is no model {model!r} in factorscope.models.")
    return modules()[model]


def build(model: str, /, **settings: Any) -> Model:
    """An unfitted model, as in `build("SGDFactorization", factors=10)`."""
    try:
        built: Model = getattr(import_module(module_of(model)), model)(**settings)
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
        raise FactorscopeError(f"Bad settings for {model}. {'; '.join(faults)}.") from None
    return built
