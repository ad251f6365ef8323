"""The chosen model and the factor model, tuned and fitted on all the ratings, and stored."""

from functools import partial

import pandas as pd

from factorscope.data.ratings import Ratings
from factorscope.errors import FactorscopeError
from factorscope.models.factor_model import FactorModel
from factorscope.models.store import save_model
from factorscope.studies.analyze.choices import Candidate
from factorscope.studies.analyze.trials import tuned


def run(
    ratings: Ratings,
    comparison: pd.DataFrame,
    candidates: dict[str, Candidate],
    seed: int,
    threads: int,
) -> dict[str, object]:
    (chosen,) = comparison.loc[comparison["preferred"], "model"]
    names = dict.fromkeys([chosen, "factors"])
    models = {name: tuned(candidates[name], ratings, seed, threads).fit(ratings) for name in names}
    if not isinstance(factors := models["factors"], FactorModel):
        raise FactorscopeError(
            f"The model named `factors` has none: it is a {type(factors).__name__}."
        )
    settings = [
        (
            name,
            type(model).__name__,
            "; ".join(f"{key} = {getattr(model, key)}" for key in candidates[name].grid),
        )
        for name, model in models.items()
    ]
    return {
        "chosen": partial(save_model, models[chosen]),
        "factors": partial(save_model, factors),
        "user_factors": _exported(factors.user_factors, factors.user_bias),
        "item_factors": _exported(factors.item_factors, factors.item_bias),
        "stored": pd.DataFrame(settings, columns=["model", "class", "tuned"]),
    }


def _exported(factors: pd.DataFrame, bias: object) -> pd.DataFrame:
    return (factors if bias is None else factors.assign(bias=bias)).reset_index()
