"""The example's fitted cells, and error against k."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from factorscope.report import style


def run(products: pd.DataFrame, choice_of_k: pd.DataFrame) -> dict[str, Figure]:
    return {"fitted_cells": _fitted_cells(products), "error_by_k": _error_by_k(choice_of_k)}


def _fitted_cells(products: pd.DataFrame) -> Figure:
    fits = products.groupby(["fit", "k"], sort=False)
    figure, panels = style.panels(len(fits) + 2, columns=4, height=1.8)
    for row, (_, cells) in zip((0, 4), products.groupby("fit"), strict=True):
        _matrix(panels[row], cells[cells["k"] == 1], "rating", "the ratings")
    for axes, ((fit, k), cells) in zip(panels[1:4] + panels[5:], fits, strict=True):
        _matrix(axes, cells, "fitted", f"{fit}, k = {k}")
    return figure


def _matrix(axes: Axes, cells: pd.DataFrame, column: str, title: str) -> None:
    grid = cells.pivot(index="user", columns="item", values=column)
    axes.imshow(grid, cmap="Blues", vmin=0, vmax=12, aspect="auto")
    for cell in cells.dropna(subset=column).itertuples():
        place = grid.columns.get_loc(cell.item), grid.index.get_loc(cell.user)
        blank = {"color": style.ORANGE, "weight": "bold"} if pd.isna(cell.rating) else {}
        text = f"{cell.fitted:.2f}" if column == "fitted" else f"{cell.rating:g}"
        axes.text(*place, text, blank, ha="center", va="center", size=7)
    axes.set_xticks(range(grid.shape[1]), grid.columns)
    axes.set_yticks(range(grid.shape[0]), grid.index)
    axes.set_title(title)


def _error_by_k(curves: pd.DataFrame) -> Figure:
    if curves.empty:
        return style.nothing("No real ratings could be had.")
    fits = curves.groupby("fit", sort=False)
    figure, panels = style.panels(len(fits))
    for axes, (fit, rows) in zip(panels, fits, strict=True):
        axes.plot("k", "test_rmse", "o-", data=rows, color=style.BLUE, label="test")
        axes.plot("k", "train_rmse", ":", data=rows, color=style.BLUE, label="training")
        k, error = rows.loc[rows["preferred"], ["k", "test_rmse"]].iloc[0]
        axes.plot(k, error, "o", ms=8, mfc="none", color=style.ORANGE, label="chosen")
        axes.set(title=fit, xlabel="k")
        style.log_scale(axes.xaxis)
    panels[0].set_ylabel("RMSE")
    style.legend(figure)
    return figure
