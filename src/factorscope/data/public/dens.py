"""DENS: liking of emotional videos. Each rating comes with the affect that its rater felt."""

import pandas as pd

from factorscope.data.public.source import Source


def ratings(source: Source) -> pd.DataFrame:
    tables = [source.table(name, sep="\t").assign(user=name.split("_")[0]) for name in source.paths]
    rows = pd.concat(tables, ignore_index=True).rename(
        columns={"stimuliName": "item", "liking": "rating"}
    )
    return rows[["user", "item", "rating", "valence", "arousal", "dominance"]]


def items(source: Source) -> pd.DataFrame:
    """No norms: they must come from other raters than those whose liking is factorised."""
    videos = sorted(ratings(source)["item"].unique())
    return pd.DataFrame({"item": videos, "title": videos})
