"""The attributes that factors are compared with, and the column names that the steps share."""

import pandas as pd

from factorscope.errors import FactorscopeError

AFFECT = ["valence", "arousal", "dominance"]
FACTORS = ["factor_1", "factor_2"]
FIT = ["dataset", "varied", "repeat"]
GROUPS = ["G1.1", "G1.2", "G2.1", "G2.2"]


def norms_of(items: pd.DataFrame, dataset: str) -> pd.DataFrame:
    """Each item's theme as a number, and its affective norms or else its genres as 0 or 1.

    Items that lack a norm are left out. An item without a theme is a theme of its own.
    """
    items = items.rename(columns=lambda name: name.lower() if name.lower() in AFFECT else name)
    if present := [name for name in AFFECT if name in items.select_dtypes("number")]:
        norms = items[present].dropna(axis=1, how="all").dropna()
    elif "genres" in items:
        norms = items["genres"].str.get_dummies().drop(columns="unknown", errors="ignore")
    else:
        raise FactorscopeError(
            f"The items of {dataset} need a numeric column named valence, arousal or dominance."
        )
    own = "item " + items["item"]
    themes = items.get("theme", own).astype("str").fillna(own).factorize(sort=True)[0]
    return items.filter(["item", "repeat"]).assign(theme=themes).join(norms, how="inner")
