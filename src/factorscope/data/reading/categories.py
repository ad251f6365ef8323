"""Attributes that are text: one label an item, or a list of labels such as genres."""

import re
import unicodedata
from collections import Counter

import pandas as pd

from factorscope.data.reading.numbers import NO_VALUE

# "None" and "?" can be answers in a column of text.
_NO_LABEL = {*NO_VALUE, "(no genres listed)", "[]"} - {"none", "missing", "?"}


def read_labels(texts: pd.Series, missing: tuple[str, ...]) -> tuple[pd.Series, list[str]]:
    """Lists joined by "|" with one spelling a label, and the spellings that were replaced."""
    counts = texts[~texts.str.lower().isin(_NO_LABEL | {*map(str.lower, missing)})].value_counts()
    separator = _list_separator(counts.index.to_list())
    lists = {text: _split(text, separator) for text in counts.index}
    uses: Counter[str] = Counter()
    for labels, times in zip(lists.values(), counts, strict=True):
        uses.update(dict.fromkeys(labels, times))
    usual: dict[str, str] = {}
    for label in sorted(uses, key=lambda label: (-uses[label], label)):
        usual.setdefault(_folded(label), label)
    spelling = {label: usual[_folded(label)] for label in uses}
    joined = {
        text: "|".join(dict.fromkeys(spelling[label] for label in labels)) or None
        for text, labels in lists.items()
    }
    return texts.map(joined).astype("str"), sorted(set(uses) - set(usual.values()))


def _list_separator(texts: list[str]) -> str:
    """Commas and semicolons also occur in prose, so they count only if the parts recur."""
    if not any("|" in text for text in texts):
        for separator in ";,":
            lists = [_split(text, separator) for text in texts]
            uses = Counter(label for labels in lists for label in labels)
            recur = [uses[label] > 1 for labels in lists if len(labels) > 1 for label in labels]
            if 2 * sum(recur) > len(recur):
                return separator
    return "|"


def _split(text: str, separator: str) -> list[str]:
    if re.fullmatch(r"""\[['"].*['"]\]""", text):  # a list as Python or JSON prints it
        parts = re.split(r"""['"], ?['"]""", text[2:-2])
    else:
        parts = text.split(separator)
    return [label for part in parts if (label := " ".join(part.split()))]


def _folded(label: str) -> str:
    return unicodedata.normalize("NFKC", label).casefold().removesuffix(".")
