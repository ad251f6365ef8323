"""On real ratings: whether the tutorial's fit predicts blanks, and k by cross-validation."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from factorscope.data.ratings import Ratings
from factorscope.data.splits import Split, k_fold
from factorscope.evaluation.compare import held_out_rows, leaderboard, predictions, rmse_difference
from factorscope.evaluation.errors import rmse
from factorscope.evaluation.evidence import Evidence, Interval
from factorscope.models.base import Model
from factorscope.models.baselines import GlobalMean
from factorscope.models.nmf import MaskedNMF
from factorscope.models.zero_filled_nmf import ZeroFilledNMF

Kind = MaskedNMF | ZeroFilledNMF


def run(
    table: pd.DataFrame, dataset: str, factors: list[int], folds: int, seed: int, threads: int
) -> dict[str, Any]:
    # The zero-filled fit is left unclipped, as the tutorial prints it.
    kinds: dict[str, Kind] = {
        "masked": MaskedNMF(seed=seed, threads=threads),
        "masked, no penalty": MaskedNMF(regularization=0, seed=seed, threads=threads),
        "zero-filled": ZeroFilledNMF(iterations=500, clip=False, seed=seed),
    }
    splits = list(k_fold(Ratings.from_frame(table), folds, seed))
    curves = [
        _curve(model, sorted(factors), splits).assign(fit=name) for name, model in kinds.items()
    ]
    blanks, evidence = _blanks(table, kinds, dataset)
    return {"choice_of_k": pd.concat(curves), "blanks": blanks, "evidence": [evidence]}


def _curve(model: Kind, factors: list[int], splits: list[Split]) -> pd.DataFrame:
    tested, trained = [held_out_rows(split) for split in splits], []
    for k in factors:
        fits = [replace(model, factors=k).fit(train) for train, _ in splits]
        for rows, fit, (_, test) in zip(tested, fits, splits, strict=True):
            rows[k] = fit.predict_rows(test)
        trained.append(np.mean([rmse(f.predict_rows(f.ratings), f.ratings.values) for f in fits]))
    board = leaderboard(pd.concat(tested)).rename(columns={"model": "k", "rmse": "test_rmse"})
    return board.drop(columns="mae").assign(train_rmse=trained)


def _blanks(
    table: pd.DataFrame, kinds: dict[str, Kind], dataset: str
) -> tuple[pd.DataFrame, Evidence]:
    """Ten factors, tested on the file's first fifth: MovieLens's official fold 1."""
    cut = len(table) // 5
    split = Split(Ratings.from_frame(table[cut:]), Ratings.from_frame(table[:cut]))
    models: dict[str, Model] = {"global mean": GlobalMean()}
    models |= {name: replace(kinds[name], factors=10) for name in ("zero-filled", "masked")}
    rows = predictions(models, split)
    board = leaderboard(rows).assign(mean_prediction=rows[list(models)].mean().to_numpy())
    mean, zero_filled, masked = board["rmse"]
    worse = Interval(*rmse_difference(rows, "zero-filled", "global mean")[1:])
    note = (
        "It fits the blanks as ratings of zero. The numbers are its RMSE at k = 10 and that of the "
        f"global mean; fitted on the known cells alone, it scores {masked:.2f}."
    )
    evidence = Evidence("F5", dataset, [zero_filled, mean], {"rmse_less_the_means": [worse]}, note)
    return board[["model", "rmse", "mean_prediction", "rows", "cold_rows"]], evidence
