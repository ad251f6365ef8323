"""The factor models that the study compares, under the names that its tables give them."""

from typing import Any

from factorscope.models.als import ImplicitALS, UnweightedALS
from factorscope.models.factor_model import FactorModel
from factorscope.studies.implicit.names import BINARY, FULL, PAPERS, RAW


def factor_model(name: str, confidence: Any, **settings: Any) -> FactorModel:
    """One of the four, on one thread: the steps run several fits at once."""
    if name == FULL:
        return ImplicitALS(confidence=confidence, threads=1, **settings)
    settings.pop("alpha", None)
    if name == PAPERS:
        return ImplicitALS(confidence="log", alpha=40, epsilon=1e-8, threads=1, **settings)
    targets: dict[str, Any] = {RAW: "raw", BINARY: "binary"}
    return UnweightedALS(target=targets[name], threads=1, **settings)
