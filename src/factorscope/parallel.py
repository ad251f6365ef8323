"""Threads. Work is cut up by the data alone, so results never depend on their number."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from typing import Any, TypeVar

from threadpoolctl import ThreadpoolController

T = TypeVar("T")
R = TypeVar("R")

Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]


def available_cores() -> int:
    """The cores that this process may use, which on a cluster are fewer than the node has."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@cache
def _libraries() -> Any:
    return ThreadpoolController()


def one_blas_thread() -> AbstractContextManager[Any]:
    """BLAS on one thread neither competes with our threads nor changes its order of summing."""
    limit: AbstractContextManager[Any] = _libraries().limit(limits=1)
    return limit


@contextmanager
def workers(threads: int | None) -> Iterator[Mapper]:
    """A `map` on `threads` threads (None: all cores), for loops that map many times over."""
    threads = threads or available_cores()
    with one_blas_thread():
        if threads == 1:
            yield map
        else:
            with ThreadPoolExecutor(threads) as pool:
                yield pool.map


def thread_map(function: Callable[[T], R], jobs: Iterable[T], threads: int | None) -> list[R]:
    """Apply a function that releases the GIL to each job, and keep the order."""
    jobs = list(jobs)
    with workers(threads if len(jobs) > 1 else 1) as map_:
        return list(map_(function, jobs))


def batches(length: int, size: int) -> list[slice]:
    """Consecutive slices of at most `size` that cover `range(length)`."""
    return [slice(start, min(start + size, length)) for start in range(0, length, size)]
