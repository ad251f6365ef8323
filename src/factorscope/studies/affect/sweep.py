"""Cross-validated error for one number of factors; one fit a fold serves every epoch count."""

from functools import partial
from itertools import chain

import pandas as pd

from factorscope.data.ratings import Ratings
from factorscope.data.splits import Split, k_fold, named_blocks
from factorscope.evaluation.sweep import Errors, epoch_curve
from factorscope.parallel import thread_map
from factorscope.randomness import derive_seed
from factorscope.studies.affect.model import paper_model


def run(
    ratings: Ratings,
    dataset: str,
    factors: int,
    epochs: list[int],
    folds: int,
    training: dict[str, float | None],
    seed: int,
    threads: int,
) -> dict[str, pd.DataFrame]:
    def curve(block: str, numbered: tuple[int, Split]) -> list[tuple[object, ...]]:
        fold, split = numbered
        model = paper_model(factors, max(epochs), training, derive_seed(seed, block, factors, fold))
        return [(block, factors, fold, *errors) for errors in epoch_curve(model, split, epochs)]

    curves = []
    for block, rows in named_blocks(ratings, dataset).items():
        splits = enumerate(k_fold(rows, folds, derive_seed(seed, block)))
        curves += thread_map(partial(curve, block), splits, threads)
    columns = ["dataset", "factors", "fold", *Errors._fields]
    return {"errors": pd.DataFrame(chain(*curves), columns=columns)}
