"""The figures of an interpretation, from its tables. `run` is also a step of the workflow."""

from functools import cache

import numpy as np
import pandas as pd
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from factorscope.report import style
from factorscope.report.style import BLUE, COLOURS, GREY, INK, ORANGE

# A figure stays legible up to these numbers. The tables hold everything.
MOST_BLOCKS, MOST_AXES, MOST_LINKS, MOST_BOXES, MOST_NAMES = 4, 3, 12, 3, 4


def run(
    findings: pd.DataFrame,
    axes: pd.DataFrame,
    coordinates: pd.DataFrame,
    extremes: pd.DataFrame,
    boxes: pd.DataFrame,
    method: pd.DataFrame,
    label: str = "",
) -> dict[str, Figure]:
    """`label` heads every figure, to say for instance that the data are simulated."""
    liking = "popularity (log users)" if method["implicit"].item() else "average liking"
    names = {"mean": liking} | {str(k): f"axis {k}" for k in range(1, MOST_AXES + 1)}
    sizes = coordinates[coordinates["axis"] == "mean"].groupby("block")["ratings"].sum()
    blocks = sorted(sizes.astype(int).nlargest(MOST_BLOCKS).index)
    titles = {block: f"Block {block}" if len(sizes) > 1 else "" for block in blocks}

    def shown(table: pd.DataFrame) -> pd.DataFrame:
        return table[table["block"].isin(blocks) & table["axis"].isin(names)]

    figures = {
        "item_map": item_map(shown(coordinates), shown(extremes), names, titles),
        "axis_links": axis_links(shown(findings), names, titles),
        "extreme_boxes": extreme_boxes(shown(boxes), shown(findings), titles),
        "axis_strength": axis_strength(axes, titles),
    }
    for figure in figures.values() if label else ():
        figure.suptitle(_legible(label, 80), x=0.01, ha="left", size=8)
    return figures


def item_map(
    coordinates: pd.DataFrame, extremes: pd.DataFrame, names: dict[str, str], titles: dict[int, str]
) -> Figure:
    """Each block's items on its first two axes, or on what it has, with the extremes named."""
    if not titles:
        return style.nothing("No block of raters and items is large enough to interpret.")
    figure, panels = style.panels(2 * len(titles), columns=2, height=3.1)
    for (block, title), panel, key in zip(titles.items(), panels[::2], panels[1::2], strict=True):
        rows = coordinates[coordinates["block"] == block]
        places = rows.pivot(index="item", columns="axis", values="coordinate")
        drawn = [axis for axis in ("1", "2", "mean") if axis in places][:2]
        x = places[drawn[0]]
        y = places[drawn[1]] if len(drawn) > 1 else x.rank(method="first")
        panel.scatter(
            x, y, 9 if len(x) < 500 else 2, GREY, alpha=0.5, linewidths=0, rasterized=True
        )
        ylabel = names[drawn[1]] if len(drawn) > 1 else "rank"
        panel.set(xlabel=names[drawn[0]], ylabel=ylabel, title=title)
        key.set_axis_off()
        named = extremes[(extremes["block"] == block) & (extremes["rank"] <= MOST_NAMES)]
        ends = [(axis, end) for axis in drawn for end in ("high", "low")]
        labels: dict[str, int] = {}
        for place, (axis, end) in enumerate(ends):
            rows = named[(named["axis"] == axis) & (named["end"] == end)]
            colour, lines = COLOURS[place], []
            for item, name in zip(rows["item"], rows["title"], strict=True):
                if item not in labels:
                    labels[item] = len(labels) + 1
                    _mark(panel, x[item], y[item], labels[item], colour)
                lines.append(f"{labels[item]}  {_legible(name, 44, instead=item)}")
            top = 1 - place / 4
            key.text(
                0, top, f"{end} on {names[axis]}", color=colour, weight="bold", va="top", size=7
            )
            key.text(0, top - 0.05, "\n".join(lines), va="top", size=6.5, in_layout=False)
    return figure


def axis_links(findings: pd.DataFrame, names: dict[str, str], titles: dict[int, str]) -> Figure:
    """Each attribute's correlation with average liking and each axis, with its 95% interval."""
    if findings.empty:
        return style.nothing("No attribute could be tested.")
    attributes = _most_linked(findings)[:MOST_LINKS]
    axes = [axis for axis in names if axis in set(findings["axis"])]
    cells = [(block, axis) for block in findings["block"].unique() for axis in axes]
    figure, panels = style.panels(len(cells), len(axes), 0.65 + 0.19 * len(attributes))
    for panel, (block, axis) in zip(panels, cells, strict=True):
        rows = findings[(findings["block"] == block) & (findings["axis"] == axis)]
        if rows.empty:
            panel.set_axis_off()
            continue
        rows = rows[rows["attribute"].isin(attributes)]
        for significant, group in rows.groupby("significant"):
            y = group["attribute"].map(attributes.index)
            colour, label = (BLUE, "significant") if significant else (GREY, "not significant")
            panel.hlines(y, group["low"], group["high"], colour)
            face = colour if significant else "white"
            panel.plot(group["r"], y, "o", color=colour, mfc=face, ms=4, label=label)
        if axis != "mean":
            y = rows["attribute"].map(attributes.index)
            panel.plot(rows["r_controlled"], y, "|", color=ORANGE, ms=7, label="with the controls")
        panel.axvline(0, color=INK, linewidth=0.5)
        labels = [_legible(name, 28) if axis == "mean" else "" for name in attributes]
        panel.set_yticks(range(len(attributes)), labels)
        title = ", ".join(filter(None, [titles[block] * (axis == "mean"), names[axis]]))
        panel.set(xlim=(-1.05, 1.05), ylim=(len(attributes) - 0.5, -0.5), xlabel="r")
        panel.set_xticks([-1, -0.5, 0, 0.5, 1], ["−1", "", "0", "", "1"])
        panel.set_title(title, weight="normal")
    style.legend(figure)
    return figure


def extreme_boxes(boxes: pd.DataFrame, findings: pd.DataFrame, titles: dict[int, str]) -> Figure:
    """The paper's box plots: numeric attributes in the groups at the two ends of each axis."""
    if boxes.empty:
        return style.nothing("There is no numeric attribute to compare the extremes by.")
    measures = [name for name in _most_linked(findings) if name in set(boxes["attribute"])]
    cells = [(block, name) for name in measures[:MOST_BOXES] for block in boxes["block"].unique()]
    figure, panels = style.panels(len(cells), len(titles) if len(titles) > 1 else MOST_BOXES, 2.0)
    for panel, (block, name) in zip(panels, cells, strict=True):
        rows = boxes[(boxes["block"] == block) & (boxes["attribute"] == name)]
        axes = list(rows["axis"].unique())
        for row in rows.itertuples():
            shift, colour = (0.4, BLUE) if row.end == "high" else (-0.4, ORANGE)
            style.box(panel, 2 * axes.index(row.axis) + shift, row, colour)
        labels = ["mean" if axis == "mean" else f"axis {axis}" for axis in axes]
        panel.set_xticks(2 * np.arange(len(axes)), labels)
        panel.set(
            xlim=(-1, 2 * max(len(axes), 1) - 1), ylabel=_legible(name, 26), title=titles[block]
        )
    for label, colour in ("low end", ORANGE), ("high end", BLUE):
        panels[0].plot([], [], "s", color=colour, alpha=0.6, ms=6, label=label)
    style.legend(figure)
    return figure


def axis_strength(axes: pd.DataFrame, titles: dict[int, str]) -> Figure:
    """Parallel analysis: each axis's strength against the most that scrambled data reached."""
    if not titles:
        return style.nothing("No block of raters and items is large enough to interpret.")
    figure, panels = style.panels(len(titles), MOST_BLOCKS, 1.9)
    for panel, (block, title) in zip(panels, titles.items(), strict=True):
        rows = axes[axes["block"] == block]
        for kept, group in rows.groupby("kept"):
            colour, label = (BLUE, "kept") if kept else (GREY, "not kept")
            panel.bar(group["axis"].astype(int), group["strength"], color=colour, label=label)
        panel.axhline(rows["threshold"].iloc[0], color=ORANGE, linestyle="--", label="chance")
        panel.set(xlabel="axis", xticks=rows["axis"].astype(int), title=title, ylim=(0, None))
        panel.yaxis.set(major_locator=MaxNLocator(5), major_formatter=PercentFormatter(1))
    panels[0].set_ylabel("strength")
    style.legend(figure)
    return figure


def _mark(panel: Axes, x: float, y: float, label: int, colour: str) -> None:
    panel.plot(x, y, "o", color=colour, ms=8, mec="white", mew=0.4)
    panel.text(x, y, str(label), color="white", size=5, weight="bold", ha="center", va="center")


def _most_linked(findings: pd.DataFrame) -> list[str]:
    """Attributes by their strongest link: significant ones first, and taste before liking."""
    links = findings.assign(
        taste=findings["significant"] & (findings["axis"] != "mean"), strength=findings["r"].abs()
    )
    order = ["taste", "significant", "strength"]
    return list(links.sort_values(order, ascending=False)["attribute"].unique())


def _legible(text: str, width: int, instead: str | None = None) -> str:
    """One short line in the font's own characters; □ stands for any other. The page, which has
    the reader's fonts, shows the names in full."""
    line = " ".join(str(text).split())
    drawn = "".join(c if ord(c) in _characters() else "□" for c in line)
    if instead is not None and drawn != line and instead != text:
        drawn = _legible(f"{instead}: {drawn}", width)
    return drawn if len(drawn) <= width else drawn[: width - 1] + "…"


@cache
def _characters() -> set[int]:
    font = font_manager.get_font(font_manager.findfont(font_manager.FontProperties()))
    return set(font.get_charmap())
