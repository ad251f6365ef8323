"""The splits that every model is tried on, and the tuning inside them."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from factorscope.data.ratings import Ratings
from factorscope.data.splits import Split, k_fold
from factorscope.evaluation.ranking import rank
from factorscope.evaluation.tuning import held_out_rmse, tune, validation_split
from factorscope.models.base import Model
from factorscope.models.catalogue import build
from factorscope.randomness import generator
from factorscope.studies.analyze.choices import LEAST_TO_TUNE, RANKED_USERS, Candidate, Effort


def effort_for(ratings: Ratings, efforts: list[Effort]) -> Effort:
    effort = next(effort for effort in efforts if effort.suits(len(ratings)))
    folds = max(2, min(effort.folds, len(ratings)))
    return effort.model_copy(update={"folds": folds, "scored": min(effort.scored, folds)})


def trials(ratings: Ratings, efforts: list[Effort], implicit: bool, seed: int) -> Iterator[Split]:
    effort = effort_for(ratings, efforts)
    for split in islice(k_fold(ratings, effort.folds, seed), effort.scored):
        yield _fewer_users(split, seed) if implicit else split


def tuned(candidate: Candidate, train: Ratings, seed: int, threads: int) -> Model:
    """The candidate with the settings that do best on a tenth of `train`, unfitted."""
    model = build(candidate.model, seed=seed, threads=threads, **candidate.settings)
    if not candidate.grid or len(train) < LEAST_TO_TUNE:
        return model
    validation = validation_split(train, seed)
    return tune(
        model,
        candidate.grid,
        _fewer_users(validation, seed) if model.implicit else validation,
        loss,
    )


def loss(model: Model, test: Ratings) -> float:
    """The RMSE or, for counts, the mean percentile rank of the test pairs, in percent."""
    if not model.implicit:
        return held_out_rmse(model, test)
    return 100 * rank(model, test.with_values(np.sign(test.values))).percentile_rank()


def _fewer_users(split: Split, seed: int) -> Split:
    train, test = split
    kept = generator(seed, "ranked users").permutation(test.n_users) < RANKED_USERS
    return Split(train, test.subset(kept[test.users]))
