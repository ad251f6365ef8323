"""The `kernel` decorator: Numba with our options, and a cache that is never stale."""

import fcntl
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from platformdirs import user_cache_path

from factorscope.digests import code_digest

F = TypeVar("F", bound=Callable[..., Any])

_CACHE = Path(numba.config.CACHE_DIR or user_cache_path("factorscope") / "kernels")


def kernel(function: F) -> F:
    """Compile on first call, to code that releases the GIL and divides by zero as NumPy does.

    Numba's cache misses an edit to a callee in another file, so ours has a folder for each digest
    of the kernel's module and its imports. It lies outside the package, which may be read-only.
    A kernel calls `inlined` helpers, and no other kernel.
    """
    # The closures of one function, such as its variants by row width, get a cache file each.
    for cell in function.__closure__ or ():
        if isinstance(cell.cell_contents, int):
            function.__qualname__ += f"_{cell.cell_contents}"
    users_choice = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(_CACHE / code_digest(function.__module__)[:16])
    try:
        dispatcher = numba.njit(function, cache=True, nogil=True, error_model="numpy")
    finally:
        numba.config.CACHE_DIR = users_choice
    compile_or_load = dispatcher.compile

    def one_process_at_a_time(signature: Any) -> Any:
        """Jobs that cache two signatures at once could file each under the other's name."""
        with Path(dispatcher.stats.cache_path, f"{function.__qualname__}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            return compile_or_load(signature)

    dispatcher.compile = one_process_at_a_time
    return cast(F, dispatcher)


def inlined(function: F) -> F:
    """A small helper of kernels, which is compiled into each of its callers."""
    return cast(F, numba.njit(function, inline="always", error_model="numpy"))
