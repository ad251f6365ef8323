"""Small pieces of the sentences in notes and errors."""

from collections.abc import Sequence
from typing import Any

MOST_LISTED = 10


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listing(things: Sequence[Any], total: int | None = None) -> str:
    """'a, b and c', cut short where there are many."""
    words = [str(thing) for thing in things[:MOST_LISTED]]
    if rest := (total or len(things)) - len(words):
        words.append(f"{rest:,} more")
    return " and ".join([", ".join(words[:-1]), words[-1]] if len(words) > 1 else words)


def quote(text: str) -> str:
    return repr(text if len(text) <= 40 else text[:39] + "…")


def quoted(texts: Sequence[str]) -> str:
    return listing([quote(text) for text in texts[:MOST_LISTED]], len(texts))
