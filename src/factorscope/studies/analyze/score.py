"""One candidate's result on every test row."""

import pandas as pd

from factorscope.data.ratings import Ratings
from factorscope.data.splits import Split
from factorscope.evaluation.compare import held_out_rows
from factorscope.evaluation.ranking import rank
from factorscope.studies.analyze.choices import Candidate, Effort
from factorscope.studies.analyze.trials import trials, tuned


def run(
    ratings: Ratings,
    candidate: Candidate,
    efforts: list[Effort],
    implicit: bool,
    seed: int,
    threads: int,
) -> dict[str, pd.DataFrame]:
    """The test rows with the model's `result`: its prediction, or the pair's percentile rank."""

    def scored(split: Split) -> pd.DataFrame:
        model = tuned(candidate, split.train, seed, threads).fit(split.train)
        if not implicit:
            return held_out_rows(split).assign(result=model.predict_rows(split.test))
        ranking, rows = rank(model, split.test), held_out_rows(split)
        # No model can rank a pair with an unknown user or item: all get the middle of the list.
        cold = rows["cold_user"] | rows["cold_item"]
        rows.loc[cold, "result"], rows.loc[~cold, "result"] = 50.0, 100 * ranking.percentiles
        return rows

    splits = trials(ratings, efforts, implicit, seed) if candidate.suits(len(ratings)) else []
    folds = list(map(scored, splits))
    text = dict.fromkeys(["user", "item"], "category")
    return {"results": pd.concat(folds).astype(text) if folds else pd.DataFrame()}
