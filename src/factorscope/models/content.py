"""Content-based recommendation: TF-IDF profiles of items and of users, compared by cosine."""

import re
from typing import ClassVar

import numpy as np
import pandas as pd
from pydantic import PositiveInt
from scipy.sparse import csr_array

from factorscope.arrays import Floats, Ints
from factorscope.data.ratings import Ratings, as_text, codes
from factorscope.errors import FactorscopeError
from factorscope.kernels.neighbours import paired_products, row_products
from factorscope.models.base import explanation, known_codes, lookup
from factorscope.models.described import _Described
from factorscope.models.sparse import centred_rows, parts, unit_rows
from factorscope.randomness import generator


def documents(items: pd.DataFrame) -> pd.Series:
    """Each item's terms joined by "|": the words of its `title`, its `genres` and its `tags`."""
    columns = items.filter(["title", "genres", "tags"]).fillna("").astype("str")
    if columns.empty:
        raise FactorscopeError("The items need a column named title, genres or tags.")
    if "title" in columns:
        columns["title"] = [_words(title) for title in columns["title"]]
    return columns.agg("|".join, axis=1)


def _words(title: str) -> str:
    return "|".join(re.findall(r"\w\w+", title.lower()))


def tf_idf(texts: pd.Series, top_terms: int) -> tuple[csr_array, pd.Index]:
    """The documents x terms matrix of TF·IDF, with each document's top terms only, and the terms.

    TF = f / max f within the document, and IDF = log₂(N/n) for a term in n of the N documents.
    """
    terms = texts.reset_index(drop=True).dropna().astype("str").str.split("|").explode()
    terms = terms[terms != ""]
    columns, vocabulary = terms.factorize(sort=True)
    counts = pd.DataFrame({"row": terms.index, "column": columns}).value_counts().sort_index()
    tf = counts / counts.groupby("row").transform("max")
    idf = np.log2(len(texts) / counts.groupby("column").transform("size"))
    top = (tf * idf).sort_values(ascending=False, kind="stable").groupby("row").head(top_terms)
    places = top.index.get_level_values("row"), top.index.get_level_values("column")
    return csr_array((top.to_numpy(), places), (len(texts), len(vocabulary))), vocabulary


class ContentCosine(_Described):
    """The score is cos(x_u, v_i): v_i is the item's TF-IDF profile, and x_u the mean of the
    profiles of the user's items, weighted by the values. An item needs terms and no rating; one
    without terms, and an unknown user, score 0.
    """

    documents: pd.Series
    """Each item's terms joined by "|", indexed by item id; see `documents`."""
    top_terms: PositiveInt = 30

    implicit: ClassVar[bool] = True

    def explain(self, user: object, item: object) -> pd.DataFrame:
        """The terms that the two profiles share, as `because` and `contribution`, largest first."""
        users = known_codes("user", [user], self.ratings.user_ids)
        shared = (
            self.user_profiles[users]
            * self.item_profiles[known_codes("item", [item], self.item_ids)]
        )
        shared.sort_indices()
        return explanation(self.terms[shared.indices], self.slope * shared.data)

    def scores(self, users: Ints) -> Floats:
        cosines = self._cosines(self.user_profiles, users)
        return self.levels[users, None] + self.slope * cosines

    def _fit(self, ratings: Ratings) -> None:
        self._describe(items=self.documents.index)
        texts = self.documents.set_axis(as_text(self.documents.index)).reindex(self.item_ids)
        weights, self.terms = tf_idf(texts, self.top_terms)
        self.item_profiles = unit_rows(weights)
        self.user_profiles = self._profiles(ratings)
        self.levels: Floats = np.zeros(ratings.n_users)
        self.level, self.slope = 0.0, 1.0

    def _weights(self, ratings: Ratings) -> csr_array:
        return ratings.matrix()

    def _profiles(self, ratings: Ratings) -> csr_array:
        items = self.item_profiles[codes(ratings.item_ids, self.item_ids)]
        return unit_rows(self._weights(ratings) @ items)

    def _predict(self, users: Ints, items: Ints, times: Floats | None) -> Floats:
        cosines = self._paired_cosines(self.user_profiles, users, items)
        return lookup(self.levels, users, self.level) + self.slope * cosines

    def _paired_cosines(self, profiles: csr_array, users: Ints, items: Ints) -> Floats:
        cosines, known = np.zeros(len(users)), np.flatnonzero((users >= 0) & (items >= 0))
        known = known[np.argsort(users[known], kind="stable")]
        cosines[known] = paired_products(
            parts(profiles), users[known], parts(self.item_profiles), items[known], len(self.terms)
        )
        return cosines

    def _cosines(self, profiles: csr_array, rows: Ints) -> Floats:
        by_term = self.item_profiles[: self.ratings.n_items].T.tocsr()
        return row_products(parts(profiles), rows, parts(by_term), self.ratings.n_items)

    def _likeness(self, items: Ints) -> Floats:
        return self._cosines(self.item_profiles, items)


class ContentProfiles(ContentCosine):
    """r̂ = the user's mean + β·cos(x_u, v_i): `ContentCosine` for ratings.

    An item weighs in the user's profile by its rating less the user's mean, so that a dislike
    counts against its terms. β ≥ 0 turns cosines into ratings, and is fitted on a fifth of the
    ratings with profiles from the rest. An unknown user gets the global mean.
    """

    implicit: ClassVar[bool] = False

    def _weights(self, ratings: Ratings) -> csr_array:
        return centred_rows(ratings.matrix())

    def _fit(self, ratings: Ratings) -> None:
        super()._fit(ratings)
        self.levels, self.level = ratings.user_means, ratings.mean
        held = generator(self.seed, "slope").permutation(len(ratings)) < len(ratings) // 5
        rest = ratings.subset(~held)
        users = codes(ratings.user_ids, rest.user_ids)[ratings.users[held]]
        cosines = self._paired_cosines(self._profiles(rest), users, ratings.items[held])
        deviations = ratings.values[held] - lookup(rest.user_means, users)
        self.slope = max(0.0, float(cosines @ deviations / (cosines @ cosines or 1.0)))
