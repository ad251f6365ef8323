"""Content from tags: TF-IDF profiles against counts of use, and the terms behind one list."""

import numpy as np
import pandas as pd

from factorscope.data.ratings import Ratings
from factorscope.data.splits import holdout
from factorscope.evaluation.ranking import rank
from factorscope.models.base import Model
from factorscope.models.content import ContentCosine, documents
from factorscope.models.cosine import CosineNeighbourhood
from factorscope.models.popularity import Popularity


def run(
    ratings: Ratings, described: pd.DataFrame, seed: int, threads: int
) -> dict[str, pd.DataFrame]:
    train, test = holdout(ratings, 0.2, seed)
    described = described.set_index("item")
    content = ContentCosine(documents=documents(described), threads=threads)
    models: dict[str, Model] = {
        "most popular": Popularity(threads=threads),
        "content": content,
        "neighbourhood": CosineNeighbourhood(threads=threads),
    }
    lists = [{"model": name, **rank(m.fit(train), test).summary()} for name, m in models.items()]
    # The user of median activity, who is named nowhere.
    totals = train.user_means * train.user_counts
    user = train.user_ids[np.argsort(totals, kind="stable")[train.n_users // 2]]
    reasons = [
        content.explain(user, row.item)
        .head(3)
        .assign(title=described["title"][row.item], score=row.score)
        for row in content.recommend(user, 5).itertuples()
    ]
    return {
        "tag_lists": pd.DataFrame(lists),
        "tag_reasons": pd.concat(reasons)[["title", "score", "because", "contribution"]],
    }
