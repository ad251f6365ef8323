"""Collaborative filtering by nearest neighbours, among items or among users."""

from abc import abstractmethod
from typing import ClassVar

import numpy as np
import pandas as pd
from pydantic import Field, InstanceOf, NonNegativeFloat, PositiveInt
from scipy.sparse import csr_array

from factorscope.arrays import Floats, Ints
from factorscope.data.ratings import Ratings
from factorscope.kernels.neighbours import block_sums, pair_sums
from factorscope.models.base import Model, explanation
from factorscope.models.baselines import BiasBaseline
from factorscope.models.composite import fitted_part, residuals
from factorscope.models.similarity import Measure, Search, Similarity
from factorscope.models.sparse import parts, quotient
from factorscope.parallel import batches, thread_map


class _Neighbourhood(Model):
    """r̂ = b + a correction from the residuals z = r − b of the neighbours that have a rating.

    With an unknown user or item, or no such neighbour, the prediction is the baseline's.
    """

    baseline: InstanceOf[Model] = Field(default_factory=BiasBaseline)
    """The model that gives b."""
    similarity: Measure = "cosine"
    compare_residuals: bool = True
    """Measure the similarity on the residuals, and not on the ratings themselves."""
    kept: PositiveInt | None = 300
    """The neighbours stored for each item or user, which sets the memory. None keeps all."""
    search: InstanceOf[Search] | None = None
    """None compares all pairs."""

    among_items: ClassVar[bool] = True

    @abstractmethod
    def _correction(self, weighted: Floats, total: Floats) -> Floats:
        """The correction from Σ w·z and Σ w."""

    def _limit(self) -> int:
        """The most neighbours that enter one prediction."""
        return self.neighbours.shape[1]

    def _fit(self, ratings: Ratings) -> None:
        self.base = fitted_part(self.baseline, ratings, self)
        self.residuals = ratings.matrix(residuals(self.base))
        values = self.residuals.data if self.compare_residuals else ratings.values
        # In steps of a 1-5 scale, since the mean squared difference has a unit.
        compared = ratings.matrix(values * (4 / (np.ptp(ratings.scale) or 4)))
        similarity = Similarity(
            compared.T.tocsr() if self.among_items else compared, self.similarity
        )
        candidates = self.search.index(similarity.vectors, self.seed) if self.search else None
        self.neighbours, self.similarities = similarity.nearest(self.kept, self.threads, candidates)
        self.weights = self.similarities

    def _predict(self, users: Ints, items: Ints, times: Floats | None) -> Floats:
        rows, targets = (users, items) if self.among_items else (items, users)
        by_row = parts(self.residuals if self.among_items else self.residuals.T.tocsr())
        known = np.flatnonzero((users >= 0) & (items >= 0))
        known = known[np.argsort(rows[known], kind="stable")]
        predictions = self.base._predict(users, items, times).astype(np.float64)

        def correct(batch: slice) -> None:
            pairs = known[batch]
            sums = pair_sums(
                self.neighbours, self.weights, self._limit(), by_row, rows[pairs], targets[pairs]
            )
            predictions[pairs] += self._correction(*sums)

        thread_map(correct, batches(len(known), 10_000), self.threads)
        return predictions

    def _corrections(self, targets: Ints | slice, by_neighbour: csr_array) -> Floats:
        near = self.neighbours[targets], self.weights[targets]
        sums = block_sums(*near, self._limit(), parts(by_neighbour), by_neighbour.shape[1])
        return self._correction(*sums)


class _AmongItems(_Neighbourhood):
    def scores(self, users: Ints) -> Floats:
        by_item = self.residuals[users].T.tocsr()
        return self.base.scores(users) + self._corrections(slice(None), by_item).T

    def explain(self, user: object, item: object) -> pd.DataFrame:
        """The user's rated items that move the prediction away from the baseline, and by how much.

        The columns are `because` and `contribution`, largest first.
        """
        rows, i = self._history(user, item)
        rated = self.residuals[self.ratings.users[rows][:1]]
        usable = np.isin(self.neighbours[i], rated.indices) & (self.similarities[i] > 0)
        slots = np.flatnonzero(usable)[: self._limit()]
        near, weights = self.neighbours[i, slots], self.weights[i, slots].astype(np.float64)
        terms = weights * rated.toarray()[0, near]
        shares = self._correction(terms, np.full(len(terms), weights.sum()))
        return explanation(self.ratings.item_ids[near], shares)

    def _likeness(self, items: Ints) -> Floats:
        """The similarity to the neighbours that were kept."""
        likeness = np.full((len(items), self.ratings.n_items), -np.inf)
        np.put_along_axis(likeness, self.neighbours[items], self.similarities[items], axis=1)
        return likeness


class _KNN(_Neighbourhood):
    k: PositiveInt = 30
    weighted: bool = True
    """False gives each neighbour a weight of 1."""
    damping: NonNegativeFloat = 0.3
    """δ, which keeps a prediction from few or distant neighbours close to the baseline."""

    def _fit(self, ratings: Ratings) -> None:
        super()._fit(ratings)
        if not self.weighted:
            self.weights = np.sign(self.similarities)

    def _limit(self) -> int:
        return self.k

    def _correction(self, weighted: Floats, total: Floats) -> Floats:
        return quotient(weighted, total + self.damping)


class ItemKNN(_KNN, _AmongItems):
    """r̂_ui = b_ui + Σ_j s_ij (r_uj − b_uj) / (δ + Σ_j s_ij), over the k items most similar to i
    that u has rated. An unknown user or item, or one without such neighbours, gets b_ui.

    With δ = 0 the baseline gives the textbook variants: `GlobalMean()` the weighted mean of the
    neighbours' ratings, `ItemMean()` centred kNN and `BiasBaseline()` baseline-corrected kNN.
    A factor model as the baseline is BellKor's stack of global, regional and local effects.
    """


class UserKNN(_KNN):
    """r̂_ui = b_ui + Σ_v s_uv (r_vi − b_vi) / (δ + Σ_v s_uv), over the k users most similar to u
    who have rated i. It mirrors `ItemKNN`, and `UserMean()` as the baseline makes it centred.
    """

    among_items: ClassVar[bool] = False

    def scores(self, users: Ints) -> Floats:
        return self.base.scores(users) + self._corrections(users, self.residuals)
