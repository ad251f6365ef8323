"""The sweeps' tables, with the mean baselines on the same folds; and Table 1, the matrices."""

import pandas as pd

from factorscope.data.ratings import Ratings
from factorscope.data.splits import k_fold, named_blocks
from factorscope.evaluation.errors import rmse
from factorscope.evaluation.sweep import over_folds
from factorscope.models.baselines import GlobalMean, ItemMean, UserMean
from factorscope.randomness import derive_seed
from factorscope.report.latex import latex

BASELINES = {"global mean": GlobalMean(), "user mean": UserMean(), "item mean": ItemMean()}


def run(
    ratings: dict[str, Ratings], errors: pd.DataFrame, folds: int, seed: int
) -> dict[str, object]:
    blocks = {
        b: rows for name, whole in ratings.items() for b, rows in named_blocks(whole, name).items()
    }
    baselines = pd.DataFrame(
        [
            (block, name, fold, rmse(model.fit(train).predict_rows(test), test.values))
            for block, rows in blocks.items()
            for fold, (train, test) in enumerate(k_fold(rows, folds, derive_seed(seed, block)))
            for name, model in BASELINES.items()
        ],
        columns=["dataset", "model", "fold", "test_rmse"],
    )
    matrices = pd.DataFrame(
        [
            (block, r.n_users, r.n_items, len(r), len(r) / r.n_users / r.n_items, *r.scale, r.mean)
            for block, r in blocks.items()
        ],
        columns=["dataset", "users", "items", "ratings", "filled", "lowest", "highest", "mean"],
    )
    return {
        "sweep": over_folds(errors, ["dataset", "factors", "epochs"]),
        "baselines": over_folds(baselines, ["dataset", "model"]),
        "matrices": matrices,
        "matrices_latex": latex(matrices),
    }
