"""The Complete Journey: a year of households' purchases."""

import pandas as pd

from factorscope.data.public.source import Source


def ratings(source: Source) -> pd.DataFrame:
    """Baskets per household, product and week. Quantities would count petrol by the millilitre."""
    keys = ["household_id", "product_id", "week"]
    lines = pd.read_parquet(source.paths["transactions.parquet"], columns=[*keys, "basket_id"])
    baskets = lines.drop_duplicates().groupby(keys).size().reset_index()
    return baskets.set_axis(["user", "item", "week", "rating"], axis=1)


def items(source: Source) -> pd.DataFrame:
    products = pd.read_parquet(source.paths["products.parquet"])
    names = {"product_id": "item", "product_type": "title", "department": "department"}
    return products[list(names)].rename(columns=names)
