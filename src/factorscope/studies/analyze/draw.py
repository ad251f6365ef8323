"""The sweep, and the comparison of the models."""

import pandas as pd
from matplotlib.figure import Figure

from factorscope.report import style


def run(sweep: pd.DataFrame, comparison: pd.DataFrame) -> dict[str, Figure]:
    measure, label = (
        ("test_rmse", "RMSE")
        if "test_rmse" in sweep
        else ("percentile_rank", "percentile rank (%)")
    )
    return {"sweep": _sweep(sweep, measure, label), "comparison": _comparison(comparison, label)}


def _sweep(sweep: pd.DataFrame, measure: str, label: str) -> Figure:
    figure, (axes,) = style.panels(height=2.6)
    for k, (epochs, rows) in enumerate(sweep.groupby("epochs")):
        value, sd = rows[measure], rows[f"{measure}_sd"].fillna(0)
        look = {"marker": style.MARKERS[k % 8], "label": f"{epochs} epochs"}
        style.band(
            axes, rows["factors"], value, value - sd, value + sd, style.COLOURS[k % 8], **look
        )
    style.log_scale(axes.xaxis)
    axes.set(xlabel="factors", ylabel=f"test {label}", xticks=sweep["factors"].unique())
    style.legend(figure, columns=6)
    return figure


def _comparison(board: pd.DataFrame, label: str) -> Figure:
    figure, (axes,) = style.panels(height=0.5 + 0.28 * len(board))
    colours = [style.ORANGE if preferred else style.BLUE for preferred in board["preferred"]]
    axes.axvline(0, color=style.GREY, lw=0.7)
    axes.hlines(board.index, board["low"], board["high"], colours, lw=1.2)
    axes.scatter(board["behind"], board.index, s=18, color=colours, zorder=3)
    axes.set_yticks(
        board.index, board["model"].where(~board["preferred"], board["model"] + " (chosen)")
    )
    axes.set(
        xlabel=f"{label} above the best model's, with its 95% interval",
        ylim=(len(board) - 0.5, -0.5),
    )
    return figure
