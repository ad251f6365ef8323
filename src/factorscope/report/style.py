"""The one style of all figures. Importing this module sets it."""

import math
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler
from matplotlib.ticker import FuncFormatter, NullFormatter

# Okabe and Ito's colours, which stay apart in the common kinds of colour blindness.
BLUE, ORANGE, GREEN, PURPLE = "#0072B2", "#D55E00", "#009E73", "#CC79A7"
SKY, AMBER, GREY, INK = "#56B4E9", "#E69F00", "#8C8C8C", "#222222"
COLOURS = [BLUE, ORANGE, GREEN, PURPLE, SKY, AMBER, INK, GREY]
MARKERS = ["o", "s", "^", "D", "v", "P", "X", "*"]
WIDTH = 7.2  # inches: two columns of a journal

mpl.rcParams.update(
    {
        "axes.labelsize": 8,
        "axes.linewidth": 0.6,
        "axes.prop_cycle": cycler(color=COLOURS),
        "axes.spines.right": False,
        "axes.spines.top": False,
        "axes.titlelocation": "left",
        "axes.titlesize": 8.5,
        "axes.titleweight": "bold",
        "figure.labelsize": 8,
        "font.size": 8,
        "legend.fontsize": 7.5,
        "legend.frameon": False,
        "lines.linewidth": 1.2,
        "lines.markersize": 3,
        "pdf.fonttype": 42,
        "savefig.dpi": 150,
        "text.parse_math": False,  # an id such as $x$ is text
        "xtick.labelsize": 7,
        "ytick.labelsize": 7,
    }
)


def panels(count: int = 1, columns: int = 3, height: float = 2.2) -> tuple[Figure, list[Axes]]:
    """A figure of full width with `count` panels, in rows of `height` inches."""
    columns = max(1, min(columns, count))
    rows = max(1, math.ceil(count / columns))
    figure = Figure(figsize=(WIDTH, rows * height + 0.3), layout="constrained")
    return figure, [figure.add_subplot(rows, columns, place + 1) for place in range(count)]


def legend(figure: Figure, columns: int = 4) -> None:
    """One legend below all the panels, with each label once."""
    entries = {
        label: handle
        for axes in figure.axes
        for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    if entries:
        figure.legend(entries.values(), entries, loc="outside lower center", ncols=columns)


def log_scale(axis: Axis) -> None:
    """Make `axes.xaxis` or `axes.yaxis` logarithmic, with plain numbers as labels."""
    getattr(axis.axes, f"set_{'x' if axis is axis.axes.xaxis else 'y'}scale")("log")
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.10g}"))
    axis.set_minor_formatter(NullFormatter())


def band(axes: Axes, x: Any, y: Any, low: Any, high: Any, color: str, **line: Any) -> None:
    """A line with its interval shaded."""
    axes.fill_between(x, low, high, color=color, alpha=0.18, linewidth=0)
    axes.plot(x, y, color=color, **line)


def box(axes: Axes, place: float, row: Any, color: str, outliers: Any = ()) -> None:
    """One box, from a table row with the numbers of `factors.groups.box`; outliers are `+`."""
    numbers = {"whislo": row.whisker_low, "q1": row.q1, "med": row.median, "q3": row.q3}
    axes.bxp(
        [numbers | {"whishi": row.whisker_high, "fliers": outliers}],
        [place],
        widths=0.6,
        patch_artist=True,
        manage_ticks=False,
        boxprops={"facecolor": (color, 0.35), "edgecolor": color},
        medianprops={"color": INK},
        whiskerprops={"color": color},
        capprops={"color": color},
        flierprops={"marker": "+", "markersize": 4, "markeredgecolor": INK},
    )


def nothing(reason: str) -> Figure:
    """The stand-in for a figure that this run has no data for."""
    figure = Figure(figsize=(WIDTH, 0.6))
    figure.text(0.5, 0.5, reason, ha="center", va="center", color=INK, wrap=True)
    return figure
