"""The slides' table of five movies, through the library's models."""

from typing import Any

import numpy as np
import pandas as pd

from factorscope.data.ratings import Ratings
from factorscope.evaluation.evidence import Evidence
from factorscope.models.baselines import ItemMean
from factorscope.models.lowrank import SimultaneousLowRank
from factorscope.models.regression import ContentRegression, UserFeatureRegression
from factorscope.studies.lowrank.race import race

_ = np.nan
MOVIES, USERS = ["1", "2", "3", "4", "5"], ["Alice", "Bob", "Carol", "Dave", "Eve"]
# Dave's 0 for movie 5 is a "?" in Ng's table, and a 0 in the matrix from which he takes the means.
Y = [[5, 5, 0, 0, _], [5, _, _, 0, _], [_, 4, 0, _, _], [0, 0, 5, 4, _], [0, 0, 5, 0, _]]
CELLS = (
    pd.DataFrame(Y, MOVIES, USERS).stack().rename_axis(["item", "user"]).reset_index(name="rating")
)
RATINGS = Ratings.from_frame(CELLS)
GENRES = ["romance", "action"]
FEATURES = pd.DataFrame([[0.9, 0], [1, 0.01], [0.99, 0], [0.1, 1], [0, 0.9]], MOVIES, GENRES)
TASTES = pd.DataFrame([[5, 0], [5, 0], [0, 5], [0, 5]], USERS[:4], GENRES)
# The slides give no λ.
SETTINGS: dict[str, Any] = {"regularization": 0.1, "clip": False, "threads": 1}


def run(seed: int) -> dict[str, Any]:
    content = ContentRegression(features=FEATURES, **SETTINGS).fit(RATINGS)
    # With next to no penalty, since the slides solve this one by eye.
    features = UserFeatureRegression(features=TASTES, intercept=False, regularization=1e-9)
    plain, normalised = (
        SimultaneousLowRank(factors=2, normalize=normalize, seed=seed, **SETTINGS).fit(RATINGS)
        for normalize in (False, True)
    )
    models = {"content": content, "low rank": plain, "low rank, normalised": normalised}
    cells = pd.concat(
        CELLS.assign(model=name, predicted=model.predict(CELLS["user"], CELLS["item"]))
        for name, model in models.items()
    )
    vectors = {
        "θ from the given features": content.coefficients,
        "x from the given θ": features.fit(RATINGS).coefficients,
    }
    costs, same_cost = race(
        RATINGS, "example", [1, 2, 5, 10, 20, 50, 100, 200], 5, seed, factors=2, **SETTINGS
    )
    eve = ["Eve"] * len(MOVIES)
    return {
        "example_predictions": cells,
        "example_vectors": pd.concat(vectors, names=["learned", "of"]).reset_index(),
        "example_related": normalised.related(MOVIES, 2),
        "example_costs": costs,
        "evidence": [
            _given_taste(),
            _means(),
            Evidence("N3", "example", list(features.coefficients.loc["1"])),
            Evidence("N4", "example", list(plain.predict(eve, MOVIES))),
            Evidence("N5", "example", list(normalised.predict(eve, MOVIES))),
            same_cost,
        ],
    }


def _given_taste() -> Evidence:
    model = ContentRegression(features=FEATURES, **SETTINGS).fit(RATINGS)
    note = f"With her θ learned (λ = {model.regularization}): {model.predict('Alice', '3')[0]:.2f}."
    model.Theta[USERS.index("Alice")] = [0, 5, 0]
    return Evidence("N1", "example", list(model.predict("Alice", "3")), note=note)


def _means() -> Evidence:
    without = Ratings.from_frame(CELLS.query("not (user == 'Dave' and item == '5')"))
    other = ItemMean().fit(without).means[-1]
    note = f"The last needs Dave's 0 for movie 5; with a blank there it is {other:.3f}."
    return Evidence("N2", "example", list(ItemMean().fit(RATINGS).means), note=note)
