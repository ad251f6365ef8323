"""Which model to use: the simplest that is not clearly behind the best."""

from pathlib import Path

import pandas as pd

from factorscope.evaluation.compare import ROW, clustered_mean, leaderboard
from factorscope.report.latex import latex
from factorscope.storage import read_table


def run(results: list[Path], order: list[str], implicit: bool) -> dict[str, object]:
    """`results` has a file for each model of `order`, empty if the model was left out."""
    tried = {
        name: rows for name, rows in zip(order, map(read_table, results), strict=True) if len(rows)
    }
    table = next(iter(tried.values()))[ROW].assign(
        **{name: rows["result"] for name, rows in tried.items()}
    )
    board = _by_rank(table) if implicit else leaderboard(table)
    return {"comparison": board, "comparison_latex": latex(board, decimals=3)}


def _by_rank(table: pd.DataFrame) -> pd.DataFrame:
    """`leaderboard` for percentile ranks, over the rows that could be ranked."""
    cold = table["cold_user"] | table["cold_item"]
    ranked = table if cold.all() else table[~cold]
    ranks = ranked.drop(columns=ROW)
    best = ranks[ranks.mean().idxmin()]
    board = pd.DataFrame({"model": ranks.columns, "percentile_rank": ranks.mean().to_numpy()})
    board[["rows", "cold_rows"]] = len(table), cold.sum()
    board[["behind", "low", "high"]] = [
        clustered_mean((ranks[model] - best).to_numpy(), [ranked["user"], ranked["item"]])
        for model in ranks
    ]
    return board.assign(preferred=board.index == (board["low"] <= 0).idxmax())
