"""The tutorial's 5 x 4 matrix, fitted as the tutorial does it and on the known cells alone."""

from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from factorscope.arrays import Floats
from factorscope.data.simulate import from_matrix
from factorscope.data.splits import k_fold
from factorscope.evaluation.compare import leaderboard, predictions
from factorscope.evaluation.evidence import Evidence
from factorscope.models.base import Model
from factorscope.models.baselines import GlobalMean
from factorscope.models.factor_model import FactorModel
from factorscope.models.nmf import MaskedNMF
from factorscope.models.zero_filled_nmf import ZeroFilledNMF

_ = np.nan
R = np.array([[5, 3, _, 1], [4, _, _, 1], [1, 1, _, 5], [1, _, _, 4], [_, 1, 5, 4]])
RATINGS = from_matrix(R)
USERS, ITEMS = ["U1", "U2", "U3", "U4", "U5"], ["D1", "D2", "D3", "D4"]
SIZES = (1, 2, 3)


def masked(k: int) -> MaskedNMF:
    return MaskedNMF(factors=k, regularization=0.1, per_rating=False, iterations=1000, threads=1)


def run() -> dict[str, Any]:
    fits = {k: ZeroFilledNMF(factors=k).fit(RATINGS) for k in SIZES}
    evidence = [Evidence(f"F{k}", "example", [fit.frobenius_error]) for k, fit in fits.items()]
    printed = np.concatenate([_product(fit).ravel() for fit in fits.values()])
    note = "The cells of k = 1, 2 and 3, by rows. The tutorial's two-decimal table is truncated."
    both: dict[tuple[str, int], FactorModel] = {("zero-filled", k): fits[k] for k in SIZES}
    both |= {("masked", k): masked(k).fit(RATINGS) for k in SIZES}
    return {
        "products": pd.concat(_cells(fit).assign(fit=name, k=k) for (name, k), fit in both.items()),
        "example_factors": pd.concat(_factors(fit) for fit in fits.values()),
        "penalties": _penalties(),
        "leave_one_out": _leave_one_out(),
        "evidence": [*evidence, Evidence("F4", "example", list(printed), note=note)],
    }


def _product(fit: FactorModel) -> Floats:
    return fit.scores(np.arange(len(R)))


def _cells(fit: FactorModel) -> pd.DataFrame:
    cells = pd.DataFrame(product(USERS, ITEMS), columns=["user", "item"])
    return cells.assign(rating=R.ravel(), fitted=_product(fit).ravel())


def _factors(fit: ZeroFilledNMF) -> pd.DataFrame:
    rows = pd.concat([fit.user_factors, fit.item_factors], ignore_index=True)
    names = {"k": fit.factors, "matrix": ["P"] * len(USERS) + ["Q"] * len(ITEMS)}
    return pd.DataFrame(names | {"row": USERS + ITEMS}).join(rows)


def _penalties() -> pd.DataFrame:
    """The tutorial states the penalised objective, and then leaves α at 0."""
    rows = []
    for alpha, ratio in [(0.0, 0.0), *product((0.5, 2.0), (0.0, 0.5, 1.0))]:
        fit = ZeroFilledNMF(alpha=alpha, l1_ratio=ratio, iterations=2000).fit(RATINGS)
        zeros = np.count_nonzero(np.vstack([fit.P, fit.Q]) == 0)
        rows.append((fit.factors, alpha, ratio, fit.frobenius_error, zeros))
    return pd.DataFrame(rows, columns=["k", "alpha", "l1_ratio", "error", "zeros_in_factors"])


def _leave_one_out() -> pd.DataFrame:
    models: dict[str, Model] = {"global mean": GlobalMean()}
    models |= {f"masked, k = {k}": masked(k) for k in SIZES}
    models |= {f"zero-filled, k = {k}": ZeroFilledNMF(factors=k, iterations=2000) for k in SIZES}
    table = pd.concat(predictions(models, split) for split in k_fold(RATINGS, len(RATINGS), 0))
    return leaderboard(table)[["model", "rmse", "mae", "rows", "cold_rows"]]
