"""α and λ for the full model, and λ for the others, on validation data inside one split."""

from functools import partial

import pandas as pd

from factorscope.evaluation.ranking import rank
from factorscope.evaluation.widening import widening_search
from factorscope.studies.implicit.names import BINARY, FULL, PAPERS, RAW
from factorscope.studies.implicit.protocol import Protocol
from factorscope.studies.implicit.splitting import inner_split
from factorscope.studies.implicit.variants import factor_model


def run(
    table: pd.DataFrame,
    dataset: str,
    split: int,
    protocol: Protocol,
    test_share: float,
    factors: int,
    iterations: int,
    widenings: int,
    seed: int,
    threads: int,
) -> dict[str, pd.DataFrame]:
    train, validation = inner_split(table, protocol, split, test_share, seed)

    def loss(name: str, point: dict[str, float]) -> float:
        model = factor_model(
            name, protocol.confidence, factors=factors, iterations=iterations, seed=seed, **point
        )
        return 100 * rank(model.fit(train), validation).percentile_rank()

    # Without weights, λ is taken off the singular values, which scale with the counts.
    grids = {
        FULL: {"alpha": protocol.alpha, "regularization": protocol.regularization},
        PAPERS: {"regularization": [1000.0, 3000.0, 10000.0]},
        RAW: {"regularization": [float(f"{s * train.mean:.1g}") for s in (3, 10, 30)]},
        BINARY: {"regularization": [3.0, 10.0, 30.0]},
    }
    tried = [
        widening_search(partial(loss, name), grid, widenings, threads).assign(model=name)
        for name, grid in grids.items()
    ]
    tuning = pd.concat(tried).rename(columns={"loss": "validation_rank"})
    return {
        "tuning": tuning.assign(dataset=dataset, split=split)
        .set_index(["dataset", "split", "model"])
        .reset_index()
    }
