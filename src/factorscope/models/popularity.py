"""The same list for everybody."""

import numpy as np

from factorscope.arrays import Floats, Ints
from factorscope.data.ratings import Ratings
from factorscope.models.base import Model, lookup


class Popularity(Model):
    """An item scores the number of its users, however often each used it; an unknown item 0."""

    implicit = True

    def _fit(self, ratings: Ratings) -> None:
        self.users_of_item = ratings.item_counts.astype(np.float32)

    def _predict(self, users: Ints, items: Ints, times: Floats | None) -> Floats:
        return lookup(self.users_of_item, items).astype(np.float64)

    def scores(self, users: Ints) -> Floats:
        return np.tile(self.users_of_item, (len(users), 1))
