"""The cost as each method lowers it, and the genres of related films."""

import pandas as pd
from matplotlib.figure import Figure

from factorscope.report import style


def run(costs: pd.DataFrame, genre_overlap: pd.DataFrame) -> dict[str, Figure]:
    return {"cost_by_iteration": _costs(costs), "related_genres": _overlap(genre_overlap)}


def _costs(costs: pd.DataFrame) -> Figure:
    datasets = costs[costs["start"] == 1].groupby("dataset", sort=False)
    figure, panels = style.panels(len(datasets))
    for axes, (dataset, rows) in zip(panels, datasets, strict=True):
        for marker, (method, line) in zip(style.MARKERS, rows.groupby("method"), strict=False):
            axes.plot("iterations", "cost", data=line, marker=marker, label=method)
        axes.set(title=dataset, xlabel="iterations", ylabel="cost J")
        style.log_scale(axes.xaxis)
    style.legend(figure)
    return figure


def _overlap(overlap: pd.DataFrame) -> Figure:
    if overlap.empty:
        return style.nothing("No real ratings could be had.")
    figure, (axes,) = style.panels(height=1.7)
    margin = overlap["high"] - overlap["excess"]
    label = "with the nearest films"
    axes.errorbar(
        overlap["neighbours"], overlap["ratings"], xerr=margin, fmt="o", ms=4, label=label
    )
    axes.plot(overlap["chance"], overlap["ratings"], "s", ms=4, color=style.GREY, label="by chance")
    axes.set(xlabel="genre overlap", ylabel="the film's ratings", xlim=(0, None))
    axes.set_ylim(len(overlap) - 0.5, -0.5)
    style.legend(figure)
    return figure
