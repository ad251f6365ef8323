"""The paper's model."""

from typing import Any

from factorscope.models.sgd import SGDFactorization


def paper_model(factors: int, epochs: int, training: dict[str, Any], seed: int) -> SGDFactorization:
    """r̂ = p_u·q_i, with no mean and no biases. Studies run many fits at once, each on a thread."""
    return SGDFactorization(
        factors=factors, epochs=epochs, biases=False, seed=seed, threads=1, **training
    )
