"""Errors that the user can put right. The command line prints them without a traceback."""


class FactorscopeError(ValueError):
    """Bad input or settings. The message names the cause and, where there is one, the remedy."""


class DivergenceError(FactorscopeError):
    """Training left the finite numbers."""

    def __init__(self, epoch: int, rate: float) -> None:
        super().__init__(
            f"Training diverged in epoch {epoch} with learning rate {rate:g}. Lower the rate, "
            "or leave it unset so that it adapts to the rating scale."
        )
