"""Test error against the number of factors and, for ratings, of epochs."""

from dataclasses import replace
from typing import Any

import pandas as pd

from factorscope.data.ratings import Ratings
from factorscope.evaluation.sweep import epoch_curve, over_folds
from factorscope.models.catalogue import build
from factorscope.studies.analyze.choices import Candidate, Effort
from factorscope.studies.analyze.trials import effort_for, loss, trials


def run(
    ratings: Ratings,
    candidate: Candidate,
    efforts: list[Effort],
    implicit: bool,
    seed: int,
    threads: int,
) -> dict[str, pd.DataFrame]:
    effort = effort_for(ratings, efforts)
    template: Any = build(candidate.model, seed=seed, threads=threads, **candidate.settings)
    curves = []
    for fold, split in enumerate(trials(ratings, efforts, implicit, seed)):
        for factors in effort.factors:
            model = replace(template, factors=factors)
            if implicit:
                rank = loss(model.fit(split.train), split.test)
                curve = pd.DataFrame({"epochs": [model.iterations], "percentile_rank": [rank]})
            else:
                curve = pd.DataFrame(epoch_curve(model, split, effort.epochs))
            curves.append(curve.assign(factors=factors, fold=fold))
    sweep = over_folds(pd.concat(curves), ["factors", "epochs"])
    return {"sweep": sweep.assign(folds=effort.folds, folds_scored=effort.scored)}
