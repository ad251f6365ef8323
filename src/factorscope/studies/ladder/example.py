"""The slides' worked examples, through the library's models: claims M1 to M6."""

from typing import Any

import numpy as np
import pandas as pd

from factorscope.arrays import Floats
from factorscope.data.simulate import from_matrix
from factorscope.evaluation.evidence import Evidence
from factorscope.models.baselines import GlobalMean, MeanDeviations
from factorscope.models.knn import ItemKNN
from factorscope.models.similarity import Measure, Similarity

_ = np.nan
# Users A to D, and the films HP1, HP2, HP3, TW, SW1, SW2, SW3.
PEOPLE = np.array(
    [
        [4, _, _, 5, 1, _, _],
        [5, 5, 4, _, _, _, _],
        [_, _, _, 2, 4, 5, _],
        [_, 3, _, _, _, _, 3],
    ]
)
# Movies 1 to 6, and users 1 to 12.
MOVIES = np.array(
    [
        [1, _, 3, _, _, 5, _, _, 5, _, 4, _],
        [_, _, 5, 4, _, _, 4, _, _, 2, 1, 3],
        [2, 4, _, 1, 2, _, 3, _, 4, 3, 5, _],
        [_, 2, 4, _, 5, _, _, 4, _, _, 2, _],
        [_, _, 4, 3, 4, 2, _, _, _, _, 2, 5],
        [1, _, 3, _, 3, _, _, 2, _, _, 4, _],
    ]
)


def run() -> dict[str, Any]:
    measures: list[Measure] = ["jaccard", "cosine", "centred cosine", "pearson"]
    people = {measure: _to_the_first(PEOPLE, measure) for measure in measures}
    movies = {measure: _to_the_first(MOVIES, measure) for measure in measures}
    pairs = [*(f"A and {other}" for other in "BCD"), *(f"movies 1 and {k}" for k in range(2, 7))]
    similarities = pd.concat([pd.DataFrame(people), pd.DataFrame(movies)]).set_axis(pairs)
    estimates = {
        "plain mean": _movie_1_for_user_5(baseline=GlobalMean(), weighted=False),
        "weighted mean": _movie_1_for_user_5(baseline=GlobalMean()),
        "baseline-corrected": _movie_1_for_user_5(baseline=MeanDeviations()),
        "Joe and The Sixth Sense": _joe(),
    }
    not_pearson = (
        "The slides' Pearson is this centred cosine, not the correlation on shared ratings."
    )
    corrected = f"Baseline-corrected: {estimates['baseline-corrected']:.6f}."
    return {
        "similarities": similarities.reset_index(names="pair"),
        "estimates": pd.Series(estimates).rename_axis("estimate").reset_index(name="rating"),
        "evidence": [
            Evidence("M1", "example", list(people["jaccard"][:2])),
            Evidence("M2", "example", list(people["cosine"][:2])),
            Evidence("M3", "example", list(people["centred cosine"][:2]), note=not_pearson),
            Evidence("M4", "example", list(movies["centred cosine"])),
            Evidence("M5", "example", [estimates["weighted mean"]], note=corrected),
            Evidence("M6", "example", [estimates["Joe and The Sixth Sense"]]),
        ],
    }


def _to_the_first(table: Floats, measure: Measure) -> Floats:
    return Similarity(from_matrix(table).matrix(), measure).of(np.zeros(1, np.int32))[0, 1:]


def _movie_1_for_user_5(**settings: Any) -> float:
    model = ItemKNN(
        k=2, similarity="centred cosine", compare_residuals=False, damping=0, **settings
    )
    return float(model.fit(from_matrix(MOVIES.T)).predict("u05", "i1")[0])


def _joe() -> float:
    """Ratings with a mean of 3.7, in which Joe is 0.2 below it and the film 0.5 above."""
    table = 3.7 + np.add.outer([-0.2, 0.2], [0.5, -0.5])
    return float(MeanDeviations().fit(from_matrix(table)).predict("u1", "i1")[0])
