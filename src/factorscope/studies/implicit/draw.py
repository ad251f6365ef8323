"""The paper's three figures with its own values in the first panel, and two of ours."""

from collections.abc import Iterator

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from factorscope.report import style
from factorscope.studies.implicit import names

RANK = "expected percentile rank (%)"
PAPER = "the paper"
LOOKS = {
    names.FULL: (style.BLUE, "-", "o"),
    names.NEIGHBOURHOOD: (style.GREEN, "--", "s"),
    names.POPULARITY: (style.ORANGE, "-.", "^"),
    names.REPEATS: (style.INK, ":", "D"),
}
BINS = {
    "by_popularity": ("item popularity", style.BLUE),
    "by_activity": ("user activity", style.ORANGE),
}
# The paper's Figure 3: the ends of the popularity curve; the least active users, and all others.
PAPER_BINS = {"by_popularity": ([1, 15], [36.2, 2.1]), "by_activity": ([1], [10.6])}
PAPER_OTHER_USERS = 7.7, 9.2


def run(
    models: pd.DataFrame, curves: pd.DataFrame, published: pd.DataFrame, main_factors: int
) -> dict[str, Figure]:
    ranks = models[models["measure"] == "percentile_rank"]
    top = curves[(curves["measure"] == "in_top") & curves["factors"].isin([0, main_factors])]

    def paper(column: str) -> pd.DataFrame:
        value = published[column]
        return published.assign(dataset=PAPER, value=value, low=value, high=value, x=1)[
            value.notna()
        ]

    with_paper = pd.concat([paper("percentile_rank"), ranks])
    compared = with_paper["factors"] == with_paper["dataset"].map({PAPER: 100}).fillna(main_factors)
    return {
        "rank_by_factors": _by_factors(with_paper),
        "cumulative_rank": _cumulative(pd.concat([paper("top_1"), top])),
        "rank_by_bin": _by_bin(curves[curves["measure"].isin(BINS)]),
        "rank_by_penalty": _by_penalty(ranks),
        "ablations": _ablations(with_paper[compared]),
    }


def _each(
    table: pd.DataFrame, figure: Figure, x: str, y: str
) -> Iterator[tuple[Axes, pd.DataFrame]]:
    """The last panels of the figure, each with a data set's rows; then labels and a legend."""
    datasets = table.groupby("dataset", sort=False)
    for axes, (name, rows) in zip(figure.axes[-len(datasets) :], datasets, strict=True):
        axes.set_title(name)
        yield axes, rows
    for axes in figure.axes:
        axes.set_xlabel(x)
    figure.axes[0].set_ylabel(y)
    style.legend(figure)


def _figure(table: pd.DataFrame, extra: int = 0) -> Figure:
    return style.panels(table["dataset"].nunique() + extra, columns=4, height=2.3)[0]


def _line(axes: Axes, rows: pd.DataFrame, x: str, colour: str, **line: object) -> None:
    rows = rows.sort_values(x)
    style.band(axes, rows[x], rows["value"], rows["low"], rows["high"], colour, **line)


def _by_factors(ranks: pd.DataFrame) -> Figure:
    figure = _figure(ranks)
    for axes, rows in _each(ranks, figure, "factors", RANK):
        sizes = rows.loc[rows["model"] == names.FULL, "factors"].agg(["min", "max"])
        for model, line in rows[
            rows["model"].isin(LOOKS) & (rows["model"] != names.REPEATS)
        ].groupby("model"):
            colour, dashes, marker = LOOKS[model]
            if model != names.FULL:
                line, marker = pd.concat([line, line]).assign(factors=sizes.to_numpy()), ""
            _line(axes, line, "factors", colour, ls=dashes, marker=marker, label=model)
        axes.set_ylim(bottom=0)
    return figure


def _cumulative(top: pd.DataFrame) -> Figure:
    figure = _figure(top)
    for axes, rows in _each(top, figure, "top of the list (%)", "share of test pairs (%)"):
        for model, line in rows[rows["model"].isin(LOOKS)].groupby("model"):
            colour, dashes, marker = LOOKS[model]
            _line(axes, line, "x", colour, ls=dashes, marker=marker, label=model)
        axes.set(xlim=(0, 2.1), ylim=(0, 1.05 * top["high"].max()))
    return figure


def _by_bin(bins: pd.DataFrame) -> Figure:
    figure = _figure(bins, extra=1)
    paper = figure.axes[0]
    for measure, (x, y) in PAPER_BINS.items():
        paper.plot(x, y, "o", color=BINS[measure][1])
    paper.fill_between([2, 15], *PAPER_OTHER_USERS, color=style.ORANGE, alpha=0.5, lw=0)
    paper.set(title=PAPER, ylim=(0, 40), xticks=[1, 5, 10, 15])
    for axes, rows in _each(bins, figure, "bin, least first", RANK):
        for measure, line in rows.groupby("measure"):
            label, colour = BINS[measure]
            _line(axes, line, "x", colour, marker="o", ms=2, label=label)
        axes.set(ylim=(0, None), xticks=[1, 5, 10, 15])
    return figure


def _by_penalty(ranks: pd.DataFrame) -> Figure:
    swept = ranks[ranks.groupby(["dataset", "model"])["factors"].transform("size") > 1]
    figure = _figure(swept)
    for axes, rows in _each(swept, figure, "factors", RANK):
        for k, (model, line) in enumerate(rows.groupby("model", sort=False)):
            label = "tuned λ" if model == names.FULL else model.removeprefix(f"{names.FULL}, ")
            _line(
                axes,
                line,
                "factors",
                style.COLOURS[k % 8],
                marker=style.MARKERS[k % 8],
                label=label,
            )
    return figure


def _ablations(ranks: pd.DataFrame) -> Figure:
    order = [names.RAW, names.BINARY, names.PAPERS, names.FULL]
    figure = _figure(ranks)
    for axes, rows in _each(ranks, figure, "rank (%)", ""):
        bars = rows.set_index("model").reindex(order)
        axes.barh(range(len(order)), bars["value"], 0.6, color=style.SKY)
        axes.hlines(range(len(order)), bars["low"], bars["high"], color=style.INK, lw=1)
        labels = [name.replace(", ", ",\n") if axes is figure.axes[0] else "" for name in order]
        axes.set(yticks=range(len(order)), yticklabels=labels, ylim=(len(order) - 0.5, -0.5))
    return figure
