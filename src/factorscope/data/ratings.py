"""`Ratings`: a sparse user x item table in one canonical order."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, get_args

import numpy as np
import pandas as pd

from factorscope.arrays import Floats, Ints, Mask
from factorscope.errors import FactorscopeError

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Duplicates = Literal["error", "latest", "mean", "sum"]
Ids = Iterable[Any]


class ConflictError(FactorscopeError):
    """Some `pairs` have different ratings. `user` and `item` are the first such pair."""

    user: str
    item: str
    pairs: int


@dataclass(frozen=True, eq=False, repr=False)
class Ratings:
    """At most one rating a pair, sorted by user and then item, so row order never matters.

    Ids are text. `users` and `items` are codes: positions in the sorted `user_ids` and
    `item_ids`, each of which has at least one rating. `times` are seconds since 1970.
    """

    user_ids: pd.Index
    item_ids: pd.Index
    users: Ints
    items: Ints
    values: Floats
    times: Floats | None = None

    @classmethod
    def from_frame(cls, frame: pd.DataFrame, duplicates: Duplicates = "error") -> Ratings:
        """Build from the columns `user`, `item`, `rating` and, if it is there, `time`.

        A missing rating means "not rated". A pair that repeats with one rating is kept once;
        `duplicates` settles a pair with different ratings. "sum" adds all repeats, as counts do.
        """
        if absent := [name for name in ("user", "item", "rating") if name not in frame]:
            raise FactorscopeError(f"The table has no column {' or '.join(map(repr, absent))}.")
        if duplicates not in get_args(Duplicates):
            raise FactorscopeError(f"duplicates must be one of {get_args(Duplicates)}.")
        if frame["rating"].hasnans:
            frame = frame[frame["rating"].notna()]
        if frame.empty:
            raise FactorscopeError("There are no ratings.")
        users, user_ids = _encode(frame["user"])
        items, item_ids = _encode(frame["item"])
        values = _finite(frame["rating"])
        times = seconds(frame["time"]) if "time" in frame else None
        rows = cls(user_ids, item_ids, users, items, values, times)
        return rows._take(_order(rows._pairs()))._merge(duplicates)

    def to_frame(self) -> pd.DataFrame:
        columns = {
            "user": self.user_ids.take(self.users),
            "item": self.item_ids.take(self.items),
            "rating": self.values,
        }
        return pd.DataFrame(columns if self.times is None else columns | {"time": self.times})

    def __len__(self) -> int:
        return len(self.values)

    def __repr__(self) -> str:
        return f"<{len(self):,} ratings by {self.n_users:,} users of {self.n_items:,} items>"

    @property
    def n_users(self) -> int:
        return len(self.user_ids)

    @property
    def n_items(self) -> int:
        return len(self.item_ids)

    @cached_property
    def mean(self) -> float:
        return float(self.values.mean())

    @cached_property
    def scale(self) -> tuple[float, float]:
        """The lowest and the highest rating."""
        return float(self.values.min()), float(self.values.max())

    @cached_property
    def starts(self) -> Ints:
        """User u's rows are `starts[u]:starts[u + 1]`."""
        return np.searchsorted(self.users, np.arange(self.n_users + 1, dtype=self.users.dtype))

    @cached_property
    def user_counts(self) -> Ints:
        return np.diff(self.starts)

    @cached_property
    def item_counts(self) -> Ints:
        return np.bincount(self.items, minlength=self.n_items)

    @cached_property
    def user_means(self) -> Floats:
        return np.bincount(self.users, self.values) / self.user_counts

    @cached_property
    def item_means(self) -> Floats:
        return np.bincount(self.items, self.values) / self.item_counts

    def matrix(self, values: Floats | None = None) -> csr_array:
        """The users x items matrix of the ratings, or of other values, one a rating."""
        from scipy.sparse import csr_array

        values = self.values if values is None else values
        starts = self.starts.astype(self.items.dtype)
        return csr_array((values, self.items, starts), shape=(self.n_users, self.n_items))

    def with_values(self, values: Floats) -> Ratings:
        """The same pairs with other values, such as residuals."""
        return replace(self, values=np.asarray(values, np.float64))

    def subset(self, keep: Mask) -> Ratings:
        """The rows where `keep` holds. Users and items left without a rating are forgotten."""
        rows = self._take(np.flatnonzero(keep))
        users, user_ids = _compact(rows.users, self.user_ids)
        items, item_ids = _compact(rows.items, self.item_ids)
        return Ratings(user_ids, item_ids, users, items, rows.values, rows.times)

    def block_labels(self) -> Ints:
        """Each row's block, numbered from 0 by first user. Blocks share no user and no item."""
        from scipy.sparse import csr_array
        from scipy.sparse.csgraph import connected_components

        nodes = self.n_users + self.n_items
        starts = np.pad(self.starts, (0, self.n_items), mode="edge")
        links = (np.ones(len(self)), self.items + self.n_users, starts)
        labels: Ints = connected_components(csr_array(links, (nodes, nodes)), directed=False)[1]
        return labels[self.users]

    def _pairs(self) -> Ints:
        pairs = np.multiply(self.users, self.n_items, dtype=np.int64)
        pairs += self.items
        return pairs

    def _take(self, rows: Ints) -> Ratings:
        times = None if self.times is None else self.times[rows]
        columns = self.users[rows], self.items[rows], self.values[rows], times
        return Ratings(self.user_ids, self.item_ids, *columns)

    def _merge(self, policy: Duplicates) -> Ratings:
        """One row a pair, from rows that are sorted by pair."""
        pairs = self._pairs()
        is_first = np.concatenate([[True], pairs[1:] != pairs[:-1]])
        if is_first.all():
            return self
        first, pair = np.flatnonzero(is_first), np.cumsum(is_first) - 1
        last = np.append(first[1:], len(self)) - 1
        times = np.zeros(len(self)) if self.times is None else np.nan_to_num(self.times, nan=-1e18)
        # A fixed order within each pair puts the latest last, and makes sums reproducible.
        order, repeated = np.arange(len(self)), np.flatnonzero((last > first)[pair])
        order[repeated] = repeated[
            np.lexsort([key[repeated] for key in (self.values, times, pair)])
        ]
        values, times, merged = self.values[order], times[order], self._take(order[last])
        if policy in ("sum", "mean"):
            totals = np.add.reduceat(values, first)
            return merged.with_values(totals if policy == "sum" else totals / (last - first + 1))
        clashes = values != merged.values[pair]
        if policy == "latest":
            clashes &= times == times[last][pair]
        if clashes.any():
            row = clashes.argmax()
            user, item = self.user_ids[self.users[row]], self.item_ids[self.items[row]]
            error = ConflictError(
                f"User {user!r} rated item {item!r} both {values[row]:g} and "
                f"{merged.values[pair[row]]:g}. Set duplicates to 'latest' (which needs different "
                "times), 'mean' or, for counts, 'sum'."
            )
            error.user, error.item, error.pairs = user, item, len(np.unique(pair[clashes]))
            raise error
        return merged


def as_text(ids: Ids) -> pd.Index:
    """Ids as text, so that 7 finds "7". A single id counts as a list of one."""
    return _as_index(ids).astype("str")


def codes(ids: Ids, known: pd.Index) -> Ints:
    """The position of each id among the known ones, or -1."""
    if isinstance(ids, pd.Index) and ids is known:
        return np.arange(len(ids), dtype=np.int32)
    if isinstance(ids, pd.Index) and ids.dtype == known.dtype:  # mostly another set's distinct ids
        return known.get_indexer(ids).astype(np.int32)
    positions, distinct = _as_index(ids).factorize()
    return np.append(known.get_indexer(as_text(distinct)), -1).astype(np.int32)[positions]


def _as_index(ids: Ids) -> pd.Index:
    if not isinstance(ids, np.ndarray | pd.Series | pd.Index):
        listed = [ids] if isinstance(ids, str) or not isinstance(ids, Iterable) else list(ids)
        ids = pd.Index(listed, dtype=object)
    index = pd.Index(ids)
    return index.astype("str") if index.dtype == object else index  # there 7 would equal 7.0


def seconds(times: Iterable[Any]) -> Floats:
    """Dates, or numbers that are seconds already, as seconds since 1970."""
    column = pd.Series(times)
    if pd.api.types.is_numeric_dtype(column):
        return column.to_numpy(np.float64, na_value=np.nan)
    dates = pd.to_datetime(column, utc=True, format="ISO8601")
    return (dates - pd.Timestamp(0, tz="UTC")).dt.total_seconds().to_numpy()


def _encode(column: pd.Series) -> tuple[Ints, pd.Index]:
    if column.hasnans:
        raise FactorscopeError(f"Row {column.isna().idxmax()} has a rating but no {column.name}.")
    if isinstance(column.dtype, pd.CategoricalDtype):
        positions, distinct = _compact(column.array.codes, column.cat.categories)
    else:
        # Among mixed objects 7 equals 7.0, though their texts differ.
        positions, distinct = (
            column.astype("str") if column.dtype == object else column
        ).factorize()
    ranks, ids = as_text(distinct).factorize(sort=True)
    return ranks.astype(np.int32)[positions], ids


def _order(keys: Ints) -> Ints:
    """A stable argsort. Sorting keys that carry their row in the low bits is far faster."""
    bits = len(keys).bit_length()
    if int(keys.max()).bit_length() + bits > 63:
        return np.argsort(keys, kind="stable")
    packed = keys << bits
    packed |= np.arange(len(keys))
    packed.sort()
    packed &= (1 << bits) - 1
    return packed


def _finite(column: pd.Series) -> Floats:
    numbers = column if column.dtype == float else pd.to_numeric(column, errors="coerce")
    values = numbers.to_numpy(np.float64, na_value=np.nan)
    if not (finite := np.isfinite(values)).all():
        row = finite.argmin()
        raise FactorscopeError(
            f"The rating '{column.iloc[row]}' in row {column.index[row]} is not a finite number."
        )
    return values


def _compact(codes: Ints, ids: pd.Index) -> tuple[Ints, pd.Index]:
    used = np.zeros(len(ids), bool)
    used[codes] = True
    if used.all():
        return codes, ids
    return (np.cumsum(used, dtype=np.int32) - 1)[codes], ids[used]
