"""The models' names in the study's tables."""

RANDOM, POPULARITY, NEIGHBOURHOOD = "random", "popularity", "neighbourhood"
FULL, RAW, BINARY = "factor model", "raw counts", "binary preferences"
PAPERS = "factor model, the paper's α and ε"
REPEATS = "factor model, repeats kept"


def weakened(share: float) -> str:
    return f"factor model, {share:g} x λ"
