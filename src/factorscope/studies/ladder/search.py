"""Cheaper searches for neighbours among items, against the exact search, on the first fold."""

from typing import Any, cast

import numpy as np
import pandas as pd

from factorscope.data.ratings import Ratings
from factorscope.data.splits import k_fold
from factorscope.evaluation.errors import rmse
from factorscope.models.catalogue import build
from factorscope.models.knn import ItemKNN
from factorscope.models.similarity import Search, Similarity
from factorscope.studies.ladder.entries import SearchCurve

NEAREST = 20


def run(
    ratings: Ratings, folds: int, searches: list[tuple[str, SearchCurve]], seed: int, threads: int
) -> dict[str, pd.DataFrame]:
    train, test = next(k_fold(ratings, folds, seed))
    items, rows = np.arange(train.n_items), []
    for name, curve in searches:
        common: dict[str, Any] = {"similarity": curve.similarity, "compare_residuals": False}
        common |= {"seed": seed, "threads": threads}
        exact = ItemKNN(**common).fit(train)
        best = exact.similarities[:, :NEAREST]
        vectors = Similarity(train.matrix().T.tocsr(), exact.similarity).vectors
        for value in sorted(curve.values):
            search = cast(Search, build(curve.model, **curve.settings, **{curve.over: value}))
            cheap = ItemKNN(search=search, **common).fit(train)
            candidates = search.index(vectors, seed)(items)
            # A neighbour that ties with the last of the exact ones is as good as that one.
            found = cheap.similarities[:, :NEAREST]
            hits = (found > 0) & (found >= best[:, -1:] * (1 - 1e-6))
            others = candidates.nnz - np.count_nonzero(candidates.diagonal())
            rows.append(
                {
                    "search": name,
                    "similarity": curve.similarity,
                    "setting": f"{curve.over} = {value}",
                    "candidates_per_item": others / len(items),
                    "share_examined": others / len(items) / (len(items) - 1),
                    "recall": hits.sum() / np.count_nonzero(best),
                    "rmse": rmse(cheap.predict_rows(test), test.values),
                    "exact_rmse": rmse(exact.predict_rows(test), test.values),
                }
            )
    return {"searches": pd.DataFrame(rows)}
