"""One task's data and its measures of quality, the same for every contestant. Lower is better."""

import numpy as np
from scipy.sparse import csr_matrix

SGD = {"epochs": 20, "rate": 0.005, "penalty": 0.02}
ALS = {"sweeps": 15, "alpha": 2.0, "penalty": 20.0}
SWEEP = {
    "factors": [*range(1, 11), 15, 20, 30, 40, 50, 100, 200, 300],
    "epochs": [10, 50, 100, 500],
    "folds": 10,
    "rate": 0.002,
    "penalty": 0.02,
}


class Problem:
    def __init__(self, path: str) -> None:
        with np.load(path) as file:
            self.users, self.items, self.values = (file[k] for k in ("users", "items", "values"))
            self.test = tuple(file[f"test_{k}"] for k in ("users", "items", "values"))
        self.shape = self.users.max() + 1, self.items.max() + 1
        # Play counts run to 300,000, which no linear confidence is meant for.
        self.counts = np.log1p(self.values) if self.values.max() > 5 else self.values

    def matrix(self, values: np.ndarray) -> csr_matrix:
        return csr_matrix((values.astype(np.float32), (self.users, self.items)), self.shape)

    def rmse(self, predicted: np.ndarray) -> float:
        clipped = np.clip(predicted, self.values.min(), self.values.max())
        return float(np.sqrt(np.mean((clipped - self.test[2]) ** 2)))

    def factors(self) -> list[np.ndarray]:
        """The same factors for everybody to rank with."""
        random = np.random.default_rng(0)
        return [random.standard_normal((n, 64), np.float32) for n in self.shape]

    def als_cost(self, X: np.ndarray, Y: np.ndarray) -> float:
        """Hu, Koren & Volinsky's cost over all pairs, for each training pair."""
        X, Y = X.astype(float), Y.astype(float)
        cost = np.vdot(X.T @ X, Y.T @ Y) + ALS["penalty"] * (np.vdot(X, X) + np.vdot(Y, Y))
        for start in range(0, len(self.users), 20_000):
            rows = slice(start, start + 20_000)
            scores = np.einsum("nk,nk->n", X[self.users[rows]], Y[self.items[rows]])
            cost += np.sum((1 + ALS["alpha"] * self.counts[rows]) * (1 - scores) ** 2 - scores**2)
        return float(cost / len(self.users))
