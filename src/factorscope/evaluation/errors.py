"""Errors of predicted ratings."""

import numpy as np

from factorscope.arrays import Floats


def rmse(predicted: Floats, actual: Floats) -> float:
    """√(mean (r̂ − r)²)"""
    return float(np.sqrt(np.mean(np.square(predicted - actual))))


def mae(predicted: Floats, actual: Floats) -> float:
    """mean |r̂ − r|"""
    return float(np.mean(np.abs(predicted - actual)))
