"""Harder splits: the latest ratings, users who have rated nothing, and items that nobody has."""

import pandas as pd

from factorscope.data.ratings import Ratings
from factorscope.data.splits import Split, by_time
from factorscope.evaluation.compare import leaderboard, predictions
from factorscope.randomness import generator
from factorscope.studies.ladder.entries import Entry
from factorscope.studies.ladder.roster import Roster, side_tables


def run(
    ratings: Ratings,
    films: pd.DataFrame,
    people: pd.DataFrame,
    folds: int,
    scored_folds: int,
    models: list[tuple[str, Entry]],
    newcomers: list[str],
    tune: bool,
    seed: int,
    threads: int,
) -> dict[str, pd.DataFrame]:
    tables = side_tables(films, people)

    def score(split: Split, names: list[str]) -> pd.DataFrame:
        roster = Roster(models, tables, tune, split.train, seed, threads)
        return predictions(
            {name: roster[name] for name in names if not roster[name].implicit}, split
        )

    latest = score(by_time(ratings, 1 / folds), [name for name, _ in models])
    warm = latest[~(latest["cold_user"] | latest["cold_item"])]
    boards = []
    for side, codes in (("new users", ratings.users), ("new items", ratings.items)):
        group = generator(seed, side).permutation(codes.max() + 1)[codes] % folds
        splits = (Split.of(ratings, group == fold) for fold in range(min(folds, scored_folds)))
        board = leaderboard(pd.concat(score(split, newcomers) for split in splits))
        boards.append(board.assign(split=side))
    return {
        "by_time": leaderboard(latest).assign(rmse_of_warm_rows=leaderboard(warm)["rmse"]),
        "newcomers": pd.concat(boards),
    }
