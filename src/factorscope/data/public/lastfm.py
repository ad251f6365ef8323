"""HetRec 2011's Last.fm play counts, with the artists' names and tags."""

import csv

import pandas as pd

from factorscope.data.public.source import Source


def _table(source: Source, name: str) -> pd.DataFrame:
    return source.table(name, sep="\t", quoting=csv.QUOTE_NONE, keep_default_na=False)


def ratings(source: Source) -> pd.DataFrame:
    return _table(source, "user_artists.dat").set_axis(["user", "item", "rating"], axis=1)


def items(source: Source) -> pd.DataFrame:
    """A tag is listed once for each listener who gave it."""
    artists = _table(source, "artists.dat")
    given = _table(source, "user_taggedartists.dat").merge(_table(source, "tags.dat"), on="tagID")
    tags = given["tagValue"].astype(object).groupby(given["artistID"]).agg("|".join)
    return pd.DataFrame(
        {"item": artists["id"], "title": artists["name"], "tags": artists["id"].map(tags)}
    )
