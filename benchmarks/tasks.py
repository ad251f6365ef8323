"""What is timed, on which data, and the ratio that we aim for against each peer."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Task:
    name: str
    kind: str
    """The function `<kind>` in ours.py, and `<kind>_<peer>` in peers.py."""
    data: str
    targets: dict[str, float]
    settings: dict[str, Any] = field(default_factory=dict)
    tolerance: float = 0.005
    """By what share our error may be above the peers' lowest, and still count as equal."""


SHAPES = ["10M", "tall", "wide", "sparse"]
ALS = {"implicit": 2, "irspack": 2}

TASKS = [
    Task("SGD, F = 10", "sgd", "1M", {"cornac": 3, "surprise": 2}, {"factors": 10}),
    Task("SGD, F = 100", "sgd", "1M", {"cornac": 4, "surprise": 2}, {"factors": 100}),
    *(
        Task("SGD, F = 100", "sgd", d, {"cornac": 2}, {"factors": 100})
        for d in ["ml-100k", *SHAPES]
    ),
    Task("SGD tuned, F = 100", "tuned", "1M", {"libmf": 7}),
    Task("the 720-fit sweep", "sweep", "52x70", {"cornac": 4, "surprise": 15}, tolerance=0.02),
    *(
        Task(f"ALS, F = {f}", "als", "1M", dict.fromkeys(ALS, target), {"factors": f}, 0.001)
        for f, target in ((32, 2), (64, 3), (200, 4))
    ),
    *(
        Task("ALS, F = 64", "als", data, ALS, {"factors": 64}, 0.001)
        for data in ["ml-100k", "lastfm-2k", "complete-journey", *SHAPES]
    ),
    Task("item kNN, 300 kept", "knn", "1M", {"lenskit": 10}, {"kept": 300}),
    # Surprise keeps every neighbour, and we need more than 300 to match its error.
    Task("item kNN, 1,000 kept", "knn", "1M", {"surprise": 30}, {"kept": 1000}),
    Task("masked NMF, F = 15", "nmf", "1M", {"surprise": 10}),
    Task("top 10 for all", "top", "1M", {"implicit": 5}, tolerance=1e-4),
    Task("top 10 for all", "top", "lastfm-2k", {"implicit": 2}, tolerance=1e-4),
    Task("full-ranking metrics", "ranking", "1M", {"irspack": 20}, {"k": None}, 1e-4),
    *(
        Task("metrics at 10", "ranking", d, {"irspack": 2}, {"k": 10}, 1e-4)
        for d in ["1M", "lastfm-2k"]
    ),
    Task("preparing ratings", "prepare", "1M", {"cornac": 2, "surprise": 2}, tolerance=0),
]
