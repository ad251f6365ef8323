"""Every model on one random fold: its predictions, their order, and its top-10 lists."""

from itertools import islice

import pandas as pd

from factorscope.data.ratings import Ratings
from factorscope.data.splits import k_fold
from factorscope.evaluation.compare import held_out_rows
from factorscope.evaluation.order import rank_correlation, roc_area
from factorscope.evaluation.ranking import rank
from factorscope.evaluation.variety import diversity, label_vectors
from factorscope.studies.ladder.entries import Entry
from factorscope.studies.ladder.roster import Roster, side_tables


def run(
    ratings: Ratings,
    films: pd.DataFrame,
    people: pd.DataFrame,
    fold: int,
    folds: int,
    models: list[tuple[str, Entry]],
    tune: bool,
    liked: float,
    seed: int,
    threads: int,
) -> dict[str, pd.DataFrame]:
    train, test = split = next(islice(k_fold(ratings, folds, seed), fold - 1, None))
    roster = Roster(models, side_tables(films, people), tune, train, seed, threads)
    genres = label_vectors(films.set_index("item")["genres"])
    hits = test.subset(test.values >= liked)
    predicted, lists, precisions = held_out_rows(split), [], {}
    for name in roster.entries:
        model = roster[name].fit(train)
        scores = model.predict_rows(test)
        if not model.implicit:  # such scores order items, and are no ratings
            predicted[name] = scores
        # Within a fold only: across folds, a user's mean is lowest where the test ratings are high.
        order = {
            "rank_correlation": rank_correlation(test.users, test.values, scores),
            "roc_area": roc_area(test.values >= liked, scores),
        }
        ranking = rank(model, hits, k=10)
        precisions[name] = ranking.per_user()["precision"]
        variety = diversity(model.recommend(train.user_ids[::5]), genres)
        lists.append({"model": name, **order, **ranking.summary(), "diversity": variety})
    return {
        "predicted": predicted,
        "lists": pd.DataFrame(lists),
        "precisions": pd.DataFrame(precisions).reset_index(),
        "chosen": roster.chosen().assign(fold=fold),
    }
