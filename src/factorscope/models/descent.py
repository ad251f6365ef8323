"""Full-batch minimisation of a cost whose gradient is known."""

from collections.abc import Callable

import numpy as np

from factorscope.arrays import Floats

Objective = Callable[[Floats], tuple[float, Floats]]
"""The cost at a point, and its gradient there."""


def gradient_descent(objective: Objective, start: Floats, steps: int) -> Floats:
    """x ← x − η∇J, with at most `steps` evaluations of the gradient after the first.

    η grows by a fifth after a step that lowers the cost. A step that does not is taken back and η
    is halved, so there is no rate to set and the descent cannot diverge.
    """
    x, (cost, gradient) = start, objective(start)
    if not (steepness := np.vdot(gradient, gradient)):
        return x
    rate = 0.05 * cost / steepness  # on the tangent, this removes a twentieth of the cost
    for _ in range(steps):
        trial = x - rate * gradient
        trial_cost, trial_gradient = objective(trial)
        if trial_cost < cost:
            x, cost, gradient, rate = trial, trial_cost, trial_gradient, rate * 1.2
        else:
            rate /= 2
    return x


def l_bfgs(objective: Objective, start: Floats, steps: int) -> Floats:
    """The variant that learns the curvature from its last few gradients."""
    from scipy.optimize import minimize

    options = {"maxiter": steps, "ftol": 1e-14, "gtol": 0}
    return minimize(objective, start, jac=True, method="L-BFGS-B", options=options).x
