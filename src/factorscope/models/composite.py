"""Models that are built from other models."""

from dataclasses import replace
from typing import TypeVar

from factorscope.arrays import Floats
from factorscope.data.ratings import Ratings
from factorscope.models.base import Model

M = TypeVar("M", bound=Model)


def fitted_part(part: M, ratings: Ratings, whole: Model) -> M:
    """A fitted copy of `part`, on the threads of the whole. The caller's model is left as it is."""
    return replace(part, threads=whole.threads).fit(ratings)


def residuals(model: Model) -> Floats:
    """r − r̂ for each training rating, unclipped."""
    ratings = model.ratings
    return ratings.values - model._predict(ratings.users, ratings.items, ratings.times)
