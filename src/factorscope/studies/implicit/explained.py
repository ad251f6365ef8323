"""A few recommendations with the items that lead to them, by name. No user is named."""

import numpy as np
import pandas as pd

from factorscope.randomness import generator
from factorscope.studies.implicit.names import FULL
from factorscope.studies.implicit.protocol import Protocol
from factorscope.studies.implicit.splitting import outer_split
from factorscope.studies.implicit.variants import factor_model

EXAMPLES, REASONS = 5, 5


def run(
    table: pd.DataFrame,
    attributes: pd.DataFrame,
    tuning: pd.DataFrame,
    protocol: Protocol,
    test_share: float,
    factors: int,
    iterations: int,
    seed: int,
) -> dict[str, pd.DataFrame]:
    chosen = tuning[tuning["chosen"]].set_index("model").loc[FULL]
    train = outer_split(table, protocol, chosen["split"], test_share, seed).train
    tuned = chosen[["alpha", "regularization"]].to_dict()
    model = factor_model(
        FULL, protocol.confidence, factors=factors, iterations=iterations, seed=seed, **tuned
    ).fit(train)
    titles = attributes.set_index("item").get("title", {})
    active = np.flatnonzero(train.user_counts >= np.median(train.user_counts))
    users = train.user_ids[generator(seed, "explained").permutation(active)[:EXAMPLES]]
    rows = [
        (
            chosen["dataset"],
            example,
            titles.get(best.item, best.item),
            best.score,
            titles.get(because, because),
            part,
            part / best.score,
        )
        for example, best in enumerate(model.recommend(users, n=1).itertuples(), start=1)
        for because, part in model.explain(best.user, best.item).head(REASONS).to_numpy()
    ]
    columns = ["dataset", "example", "recommended", "score", "because", "contribution", "share"]
    return {"explained": pd.DataFrame(rows, columns=columns)}
