"""Figures 1 and 5 to 7, and our own figures of the tests and their sensitivity."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from factorscope.factors.groups import cuts
from factorscope.report import style
from factorscope.studies.affect.norms import AFFECT, GROUPS

COLOURS = dict(zip(GROUPS, style.COLOURS, strict=False))


def run(
    members: pd.DataFrame, boxes: pd.DataFrame, links: pd.DataFrame, spread: pd.DataFrame
) -> dict[str, Figure]:
    return {
        "factor_plane": _plane(members),
        **{f"{norm}_by_group": _box_plots(members, boxes, norm) for norm in AFFECT},
        "genres_by_group": _genres(boxes[~boxes["attribute"].isin(AFFECT)]),
        "correlations": _correlations(links[links["attribute"].isin(AFFECT)]),
        "choice_of_axes": _choice_of_axes(spread[spread["attribute"] == "valence"]),
    }


def _plane(members: pd.DataFrame) -> Figure:
    datasets = members.groupby("dataset", sort=False)
    figure, panels = style.panels(len(datasets), columns=4, height=2)
    for axes, (name, items) in zip(panels, datasets, strict=True):
        axes.scatter(
            items["factor_1"], items["factor_2"], s=5, marker="^", color=style.INK, lw=0, alpha=0.6
        )
        axes.set(title=name, xlabel="factor 1")
        for factor, shade, groups in (
            ("factor_1", axes.axvspan, GROUPS[:2]),
            ("factor_2", axes.axhspan, GROUPS[2:]),
        ):
            values = items[factor].to_numpy()
            for group, cut, end in zip(
                groups, cuts(values), (values.max(), values.min()), strict=True
            ):
                shade(cut, end, color=COLOURS[group], alpha=0.22, lw=0, label=group, zorder=0)
    figure.supylabel("factor 2")
    style.legend(figure)
    return figure


def _box_plots(members: pd.DataFrame, boxes: pd.DataFrame, norm: str) -> Figure:
    datasets = boxes[boxes["attribute"] == norm].groupby("dataset", sort=False)
    if not len(datasets):
        return style.nothing(f"No data set in this run has {norm} norms.")
    figure, panels = style.panels(len(datasets), height=2)
    for axes, (name, rows) in zip(panels, datasets, strict=True):
        items = members[members["dataset"] == name]
        for place, box in enumerate(rows.itertuples()):
            values = items.loc[items[box.group], norm]
            # The table's numbers are rounded, so the whiskers' own ends must not count as beyond.
            outliers = values[~values.between(box.whisker_low - 1e-4, box.whisker_high + 1e-4)]
            style.box(axes, place, box, COLOURS[box.group], outliers)
        axes.set_xticks(range(len(rows)), [f"{b.group}\nn = {b.n}" for b in rows.itertuples()])
        axes.set(title=name, ylabel=norm)
    return figure


def _genres(boxes: pd.DataFrame) -> Figure:
    datasets = boxes.groupby("dataset", sort=False)
    if not len(datasets):
        return style.nothing("No data set in this run has genres.")
    figure, panels = style.panels(len(datasets), columns=1, height=2.6)
    for axes, (name, rows) in zip(panels, datasets, strict=True):
        for k, (group, shares) in enumerate(rows.groupby("group")):
            share, places = shares["mean"], np.arange(len(shares)) + 0.18 * (k - 1.5)
            error = np.sqrt(share * (1 - share) / shares["n"])
            axes.errorbar(places, share, error, fmt=style.MARKERS[k], lw=0.7, label=group)
        axes.set_xticks(range(len(shares)), shares["attribute"], rotation=40, ha="right")
        axes.set(title=name, ylabel="share of the group ± 1 s.e.")
    style.legend(figure)
    return figure


def _ranges(table: pd.DataFrame, hue: str, columns: list[str], label: str) -> Figure:
    """A panel a factor and a row a data set, with a point and its range for each `hue`."""
    if table.empty:
        return style.nothing("No data set in this run has affective norms.")
    names = list(table["dataset"].unique())
    figure, panels = style.panels(2, height=0.9 + 0.4 * len(names))
    for axes, (factor, rows) in zip(panels, table.groupby("factor"), strict=True):
        axes.axvspan(-0.3, 0.3, color=style.GREY, alpha=0.15, lw=0, label="|ρ| < 0.3")
        axes.hlines(np.arange(1, len(names)) - 0.5, -1, 1, color=style.GREY, lw=0.3)
        kinds = rows.groupby(hue, sort=False)
        for k, (kind, points) in enumerate(kinds):
            places = points["dataset"].map(names.index) + 0.2 * (k - (len(kinds) - 1) / 2)
            middle, low, high = points[columns].T.to_numpy()
            axes.hlines(places, low, high, color=style.COLOURS[k], lw=1)
            axes.plot(middle, places, style.MARKERS[k], color=style.COLOURS[k], label=kind)
        axes.set_yticks(range(len(names)), names if factor == 1 else [""] * len(names))
        axes.set(
            title=f"factor {factor}", xlabel=label, xlim=(-1, 1), ylim=(len(names) - 0.5, -0.5)
        )
    style.legend(figure, columns=5)
    return figure


def _correlations(links: pd.DataFrame) -> Figure:
    columns = ["spearman", "spearman_low", "spearman_high"]
    return _ranges(links, "attribute", columns, "Spearman's ρ, with its 95% interval")


def _choice_of_axes(spread: pd.DataFrame) -> Figure:
    repeated = spread[spread["varied"].isin(["seed", "split"]) & (spread["axes"] != "funk")]
    draws = spread[(spread["varied"] == "draw") & (spread["axes"] == "principal")]
    rows = pd.concat([repeated, draws.assign(axes="principal, 52 x 70 draws")])
    return _ranges(rows, "axes", ["median", "min", "max"], "ρ with valence: median and range")
