"""H10 and H11: what follows from the paper's formulas, whatever the data."""

import numpy as np
import pandas as pd

from factorscope.arrays import Floats
from factorscope.data.simulate import from_matrix
from factorscope.evaluation.evidence import Evidence
from factorscope.models.als import ImplicitALS
from factorscope.randomness import generator

ALPHA, PENALTY = 40.0, 10.0


def momentum(show: Floats) -> Floats:
    """The weight of the t-th show in a row: e^−(2t − 6) / (1 + e^−(2t − 6))."""
    return 1 / (1 + np.exp(2 * show - 6))


def run(seed: int) -> dict[str, object]:
    random = generator(seed, "identities")
    counts = random.geometric(0.4, (40, 60)) * (random.random((40, 60)) < 0.3)
    model = ImplicitALS(
        factors=8, alpha=ALPHA, regularization=PENALTY, steps=None, seed=seed, threads=1
    )
    costs = np.array([fitted.cost() for fitted in model.half_sweeps(from_matrix(counts * 1.0))])

    # x_u = (YᵀCᵘY + λI)⁻¹YᵀCᵘp(u), with every item in the sum.
    Y, used = model.Q.astype(float), counts[counts.any(axis=1)][:, counts.any(axis=0)]
    weighted = Y.T * (1 + ALPHA * used)[:, None, :]
    direct = np.linalg.solve(weighted @ Y + PENALTY * np.eye(8), weighted @ (used > 0)[..., None])[
        ..., 0
    ]
    best = model.recommend(model.ratings.user_ids, n=1)
    sums = [model.explain(row.user, row.item)["contribution"].sum() for row in best.itertuples()]
    gaps = {
        "the shortcut against the direct solve": np.abs(model.P - direct).max()
        / np.abs(direct).max(),
        "explanations against scores": np.abs(sums / best["score"] - 1).max(),
        "the largest rise of the cost in a half-sweep": max(0, np.max(np.diff(costs) / costs[:-1])),
    }
    percents = [100 * float(gap) for gap in gaps.values()]
    shows = np.arange(1.0, 7)
    cuts = 100 * (1 - momentum(shows))
    note = "The largest relative gaps, in percent, on simulated counts: identities hold for any."
    return {
        "identities": pd.DataFrame({"identity": list(gaps), "gap_percent": percents}),
        "momentum": pd.DataFrame(
            {"show": shows.astype(int), "weight": momentum(shows), "cut_percent": cuts}
        ),
        "evidence": [
            Evidence("H10", "example", percents, note=note),
            Evidence(
                "H11",
                "example",
                [cuts[2], cuts[4]],
                note=f"The formula cuts show 5 by {cuts[4]:.1f}%.",
            ),
        ],
    }
