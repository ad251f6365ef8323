"""The interface that every model shares: ids in, arrays and tables out."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any, ClassVar, Self, dataclass_transform

import numpy as np
import pandas as pd
from pydantic import ConfigDict, PositiveInt
from pydantic.dataclasses import dataclass

from factorscope.arrays import Floats, Ints
from factorscope.data.ratings import Ids, Ratings, as_text, codes, seconds
from factorscope.errors import FactorscopeError
from factorscope.kernels.top import strike_seen, top_scores
from factorscope.parallel import batches, one_blas_thread, thread_map

_CHECKS = ConfigDict(
    extra="forbid", allow_inf_nan=False, arbitrary_types_allowed=True, defer_build=True
)
_settings = dataclass(kw_only=True, eq=False, config=_CHECKS)


@dataclass_transform(kw_only_default=True, eq_default=False)
class _Settings:
    """The annotated attributes of a subclass are its keyword arguments, and are validated."""

    def __init_subclass__(cls) -> None:
        _settings(cls)


class Model(_Settings, ABC):
    """A recommender. A subclass declares its hyper-parameters, `_fit` and `_predict`.

    Methods with an underscore work on codes, the positions of ids in the training ratings, where
    -1 stands for an id that was not among them. Results never depend on `threads`.
    """

    seed: int = 0
    threads: PositiveInt | None = None
    """None takes all cores."""
    clip: bool = True
    """Keep predicted ratings between the lowest and the highest training rating."""

    implicit: ClassVar[bool] = False
    """Whether the values are counts of use. Predictions are then scores, and are not clipped."""

    @abstractmethod
    def _fit(self, ratings: Ratings) -> None:
        """Learn, and keep what was learned in attributes."""

    @abstractmethod
    def _predict(self, users: Ints, items: Ints, times: Floats | None) -> Floats:
        """A finite, unclipped prediction for every pair, whether its ids are known or not."""

    def scores(self, users: Ints) -> Floats:
        """A new array of each known user's unclipped prediction for every item, by code."""
        items = np.arange(self.ratings.n_items, dtype=np.int32)
        every_pair = np.repeat(users, len(items)), np.tile(items, len(users))
        return self._predict(*every_pair, None).reshape(len(users), len(items))

    def _likeness(self, items: Ints) -> Floats:
        """A new array of how alike each of these items is to every item; higher is closer."""
        raise FactorscopeError(f"{type(self).__name__} has no notion of related items.")

    def fit(self, ratings: Ratings) -> Self:
        if not isinstance(ratings, Ratings):
            raise TypeError("fit takes Ratings, from read_ratings or Ratings.from_frame.")
        self._ratings = ratings = positive_counts(ratings) if self.implicit else ratings
        try:
            with one_blas_thread():
                self._fit(ratings)
        except BaseException:
            del self._ratings  # what is left from an earlier fit would not match these ids
            raise
        return self

    @property
    def ratings(self) -> Ratings:
        """The training ratings."""
        if not hasattr(self, "_ratings"):
            raise FactorscopeError(f"This {type(self).__name__} is not fitted yet.")
        return self._ratings

    def predict(self, users: Ids, items: Ids, times: Iterable[Any] | None = None) -> Floats:
        """One prediction a pair. Unknown ids get the fallback that the model's class states."""
        pairs = self._codes(users, items)
        when = None if times is None else seconds(times)
        if len({len(column) for column in (*pairs, when) if column is not None}) > 1:
            raise FactorscopeError("predict needs as many users as items (and times).")
        return self._clipped(self._predict(*pairs, when))

    def predict_rows(self, test: Ratings) -> Floats:
        """One prediction for each row of `test`, whose values are not looked at."""
        users, items = self._codes(test.user_ids, test.item_ids)
        return self._clipped(self._predict(users[test.users], items[test.items], test.times))

    def recommend(self, users: Ids, n: int = 10) -> pd.DataFrame:
        """Each user's best unrated items, at most n: `user, item, score, rank`.

        Scores are not clipped, so they still order the items at the top of the scale.
        """

        def unseen_scores(batch: Ints) -> Floats:
            scores = self.scores(batch)
            strike_seen(scores, batch, self.ratings.starts, self.ratings.items)
            return scores

        return self._best(unseen_scores, "user", users, self.ratings.user_ids, n, "item")

    def related(self, items: Ids, n: int = 10) -> pd.DataFrame:
        """Each item's closest other items, at most n: `item, related, score, rank`."""

        def others(batch: Ints) -> Floats:
            likeness = self._likeness(batch)
            likeness[np.arange(len(batch)), batch] = -np.inf
            return likeness

        return self._best(others, "item", items, self.ratings.item_ids, n, "related")

    def explain(self, user: Any, item: Any) -> pd.DataFrame:
        """What a score comes from: `because, contribution`, largest first.

        Unless a model can name the user's own items, the parts are what it would predict without
        knowing the user, the item or either.
        """
        rows, i = self._history(user, item)
        u = self.ratings.users[rows.start]
        pairs = np.array([[-1, -1, u, u], [-1, i, -1, i]], np.int32)
        neither, by_item, by_user, both = self._predict(pairs[0], pairs[1], None)
        parts = {
            "the average rating": neither,
            "the item's general appeal": by_item - neither,
            "the user's general level": by_user - neither,
            "the user's taste": both - by_item - by_user + neither,
        }
        return explanation(list(parts), np.array(list(parts.values())))

    def batch_size(self) -> int:
        """How many rows of `scores` to ask for at a time: enough for BLAS, few for the memory."""
        return int(np.clip(4_000_000 // self.ratings.n_items, 16, 256))

    def _codes(self, users: Ids, items: Ids) -> tuple[Ints, Ints]:
        return codes(users, self.ratings.user_ids), codes(items, self.ratings.item_ids)

    def _history(self, user: Any, item: Any) -> tuple[slice, int]:
        """A known user's training rows, and a known item's code."""
        (u,) = known_codes("user", [user], self.ratings.user_ids)
        (i,) = known_codes("item", [item], self.ratings.item_ids)
        return slice(*self.ratings.starts[u : u + 2]), i

    def _clipped(self, predictions: Floats) -> Floats:
        if self.clip and not self.implicit:
            return np.clip(predictions, *self.ratings.scale)
        return predictions

    def _best(
        self, score: Callable[[Ints], Floats], kind: str, ids: Ids, known: pd.Index, n: int, to: str
    ) -> pd.DataFrame:
        if n < 1:
            raise FactorscopeError(f"A list needs a length of at least 1, not {n}.")
        rows, n = known_codes(kind, ids, known), min(n, self.ratings.n_items)
        items, scores = np.empty((len(rows), n), np.int32), np.empty((len(rows), n))

        def fill(batch: slice) -> None:
            items[batch], scores[batch] = top_scores(score(rows[batch]), n)

        thread_map(fill, batches(len(rows), self.batch_size()), self.threads)
        row, place = np.nonzero(items >= 0)
        return pd.DataFrame(
            {
                kind: known.take(rows[row]),
                to: self.ratings.item_ids.take(items[row, place]),
                "score": scores[row, place],
                "rank": place + 1,
            }
        )


def known_codes(kind: str, ids: Ids, known: pd.Index) -> Ints:
    """The codes of ids that must all be known; `kind` is "user" or "item"."""
    texts = as_text(ids)
    found = codes(texts, known)
    if (found < 0).any():
        raise FactorscopeError(f"Unknown {kind} {texts[found.argmin()]!r}: it has no rating.")
    return found


def positive_counts(ratings: Ratings) -> Ratings:
    """Ratings as counts of use, where a count of zero is the same as no row."""
    lowest, highest = ratings.scale
    if lowest < 0:
        raise FactorscopeError(
            f"Implicit feedback is counts, but there are negative ratings (down to {lowest:g}). "
            "Choose a threshold, and keep the ratings above it as counts of 1."
        )
    if highest == 0:
        raise FactorscopeError("Every count is zero, so there is nothing to learn from.")
    return ratings if lowest > 0 else ratings.subset(ratings.values > 0)


def explanation(because: Ids, contributions: Floats) -> pd.DataFrame:
    table = pd.DataFrame({"because": because, "contribution": contributions})
    return table.sort_values("contribution", ascending=False, kind="stable", ignore_index=True)


def lookup(values: Floats, codes: Ints, unknown: float = 0.0) -> Floats:
    """`values[codes]`, with `unknown` where the code is -1."""
    return np.where(codes >= 0, values[codes], unknown)
