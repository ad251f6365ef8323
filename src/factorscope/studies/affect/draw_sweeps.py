"""Figures 2 to 4: the pipeline, and error against factors and against epochs."""

from itertools import pairwise

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from factorscope.report import style

STAGES = [
    ("Collect\nratings", "users x items"),
    ("Factorise", "SGD, F = 2"),
    ("Find the\nmain factors", "principal axes"),
    ("Form four\ngroups", "70% and 30%"),
    ("Compare\nwith norms", "one test family"),
    ("Report", "T1 to T6"),
]


def run(
    sweep: pd.DataFrame,
    baselines: pd.DataFrame,
    factors: list[int],
    epochs: list[int],
    curve_factors: int,
    curve_epochs: list[int],
) -> dict[str, Figure]:
    by_factors = sweep[sweep["factors"].isin(factors) & sweep["epochs"].isin(epochs)]
    by_epochs = sweep[(sweep["factors"] == curve_factors) & sweep["epochs"].isin(curve_epochs)]
    return {
        "pipeline": _pipeline(),
        "rmse_by_factors": _curves(by_factors, baselines, "factors", "epochs"),
        "rmse_by_epochs": _curves(by_epochs, baselines, "epochs", "factors"),
    }


def _pipeline() -> Figure:
    figure, (axes,) = style.panels(height=0.7)
    axes.set(xlim=(-0.5, len(STAGES) - 0.5), ylim=(-1, 1))
    axes.axis("off")
    frame = {"boxstyle": "round,pad=0.6", "facecolor": "white", "edgecolor": style.BLUE}
    boxes = []
    for x, (stage, detail) in enumerate(STAGES):
        boxes.append(axes.text(x, 0.25, stage, ha="center", va="center", bbox=frame))
        axes.text(x, -0.7, detail, ha="center", va="center", size=7)
    for left, right in pairwise(boxes):
        arrow = {"arrowstyle": "->", "shrinkA": 7, "shrinkB": 7}
        axes.annotate("", (0, 0.5), (1, 0.5), xycoords=right, textcoords=left, arrowprops=arrow)
    return figure


def _curves(sweep: pd.DataFrame, baselines: pd.DataFrame, x: str, lines: str) -> Figure:
    datasets = sweep.groupby("dataset", sort=False)
    figure, panels = style.panels(len(datasets), columns=4, height=2.1)
    for axes, (name, rows) in zip(panels, datasets, strict=True):
        for colour, (value, line) in zip(style.COLOURS, rows.groupby(lines), strict=False):
            _errors(axes, line.sort_values(x), x, colour, f"{value} {lines}")
        means = baselines[baselines["dataset"] == name]
        for row, dashes in zip(means.itertuples(), ("-", "--", "-."), strict=True):
            axes.axhline(
                row.test_rmse, color=style.GREY, lw=0.7, ls=dashes, label=row.model, zorder=0
            )
        axes.set(title=name, ylim=(0, None), xlabel=x)
        if x == "factors":
            style.log_scale(axes.xaxis)
    panels[-1].plot([], [], color=style.INK, ls=":", label="training error")
    figure.supylabel("RMSE")
    style.legend(figure)
    return figure


def _errors(axes: Axes, rows: pd.DataFrame, x: str, colour: str, label: str) -> None:
    test, sd = rows["test_rmse"], rows["test_rmse_sd"]
    style.band(axes, rows[x], test, test - sd, test + sd, colour, label=label, marker="o", ms=1.5)
    train, sd = rows["train_rmse"], rows["train_rmse_sd"]
    style.band(axes, rows[x], train, train - sd, train + sd, colour, ls=":", lw=0.9)
