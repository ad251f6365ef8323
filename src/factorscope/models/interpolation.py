"""Item neighbours whose weights are learned."""

import numpy as np
from pydantic import NonNegativeFloat, PositiveInt

from factorscope.arrays import Floats
from factorscope.data.ratings import Ratings
from factorscope.kernels.neighbours import interpolation_gradient
from factorscope.models.descent import gradient_descent
from factorscope.models.knn import _AmongItems
from factorscope.models.sparse import parts
from factorscope.parallel import batches, thread_map


class InterpolationWeights(_AmongItems):
    """r̂_ui = b_ui + Σ_j w_ij (r_uj − b_uj), over the kept neighbours j of i that u has rated.

    The similarity only chooses the neighbours. The weights need not add up to 1, and minimise
    ½ Σ (r − r̂)² + ½λσ² Σ w² by gradient descent, where σ² is the mean square of r − b. An unknown
    user or item gets b_ui.
    """

    regularization: NonNegativeFloat = 100.0
    """λ counts as ratings that speak for a weight of zero, so it suits any scale."""
    steps: PositiveInt = 20

    def objective(self, weights: Floats) -> tuple[float, Floats]:
        """The cost of these weights on the training ratings, and its gradient."""
        starts, items, values = parts(self.residuals)

        def of_users(batch: slice) -> tuple[float, Floats]:
            rows = starts[batch.start : batch.stop + 1], items, values
            return interpolation_gradient(self.neighbours, weights, rows)

        quarters = batches(self.ratings.n_users, -(-self.ratings.n_users // 4))
        costs, gradients = zip(*thread_map(of_users, quarters, self.threads), strict=True)
        cost, gradient = sum(costs), sum(gradients)
        penalty = self.regularization * np.mean(self.residuals.data**2)
        gradient += penalty * weights
        gradient *= self.similarities > 0
        return float(cost + penalty * np.vdot(weights, weights) / 2), gradient

    def _fit(self, ratings: Ratings) -> None:
        super()._fit(ratings)
        start = np.zeros(self.neighbours.shape)
        self.weights = gradient_descent(self.objective, start, self.steps).astype(np.float32)

    def _correction(self, weighted: Floats, total: Floats) -> Floats:
        return weighted
