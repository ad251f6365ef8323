"""MovieLens 100K, from GroupLens's files or RecBole's copy; both give the same tables."""

import csv

import pandas as pd

from factorscope.data.public.source import Source

GENRES = (
    *("unknown", "Action", "Adventure", "Animation", "Children's", "Comedy", "Crime"),
    *("Documentary", "Drama", "Fantasy", "Film-Noir", "Horror", "Musical", "Mystery"),
    *("Romance", "Sci-Fi", "Thriller", "War", "Western"),
)


def ratings(source: Source) -> pd.DataFrame:
    """In the publisher's order, which defines the official folds."""
    names = ["user", "item", "rating", "time"]
    if "u.data" in source.paths:
        return source.table("u.data", sep="\t", names=names)
    return source.table("ml-100k.inter", sep="\t", names=names, header=0)


def items(source: Source) -> pd.DataFrame:
    if "u.item" in source.paths:
        names = ["item", "title", "released", "on_video", "url", *GENRES]
        films = source.table("u.item", sep="|", names=names, quoting=csv.QUOTE_NONE)
        titles = films["title"]
        genres = films[list(GENRES)].apply(lambda flags: "|".join(flags.index[flags == 1]), axis=1)
    else:
        names = ["item", "title", "year", "genres"]
        films = source.table("ml-100k.item", sep="\t", names=names, header=0, dtype={"year": str})
        titles = (films["title"] + " (" + films["year"] + ")").replace(
            "unkonwn (unkonwn)", "unknown"
        )
        genres = films["genres"].str.replace(" ", "|")
    titles = titles.str.split().str.join(" ").astype("str")
    years = titles.str.extract(r"\((\d{4})\)(?: \(V\))?$", expand=False).astype(float)
    return pd.DataFrame({"item": films["item"], "title": titles, "year": years, "genres": genres})


def users(source: Source) -> pd.DataFrame:
    """Without the postcode."""
    options = {"names": ["user", "age", "gender", "occupation"], "usecols": range(4)}
    if "u.user" in source.paths:
        return source.table("u.user", sep="|", **options)
    return source.table("ml-100k.user", sep="\t", header=None, skiprows=1, **options)
