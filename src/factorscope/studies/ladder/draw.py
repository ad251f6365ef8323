"""The ladder's figures."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from factorscope.report import style


def run(
    errors: pd.DataFrame,
    steps: pd.DataFrame,
    lists: pd.DataFrame,
    roc: pd.DataFrame,
    long_tail: pd.DataFrame,
    by_time: pd.DataFrame,
    newcomers: pd.DataFrame,
    learning: pd.DataFrame,
    curves: pd.DataFrame,
    searches: pd.DataFrame,
    dataset: str,
) -> dict[str, Figure]:
    sizes = curves["setting"] == "factors"
    return {
        "ladder": _ladder(steps, dataset),
        "all_models": _boards({"random folds": errors, "split by time": by_time}),
        "new_users_and_items": _boards(dict(list(newcomers.groupby("split", sort=False)))),
        "error_and_precision": _measures(errors.merge(lists, on="model"), lists, roc),
        "tail": _tail(long_tail),
        "learning_curves": _learning(learning),
        "overfitting": _curves(curves[sizes], "factors"),
        "descent": _curves(curves[~sizes], "passes over the ratings"),
        "cheaper_neighbours": _searches(searches),
    }


def _ladder(steps: pd.DataFrame, dataset: str) -> Figure:
    figure, (netflix, ours, change) = style.panels(3, height=2.4)
    for axes, column, colour in ((netflix, "netflix", style.GREY), (ours, "rmse", style.BLUE)):
        known = steps[column].dropna()
        axes.plot(known, known.index, "o-", color=colour, ms=4)
        for place, value in known.items():
            axes.annotate(
                f"{value:.5g}" if column == "netflix" else f"{value:.4f}",
                (value, place),
                (6, -6),
                textcoords="offset points",
                size=7,
            )
        axes.set_xlabel("RMSE")
    ours.sharex(netflix)
    netflix.set(title="Netflix (published)", xlim=_around(steps[["netflix", "rmse"]]))
    ours.set_title(dataset)
    margin = steps["high"] - steps["change"]
    change.errorbar(steps["change"], steps.index, xerr=margin, fmt="o", capsize=2)
    change.axvline(0, color=style.GREY, lw=0.7)
    change.locator_params(axis="x", nbins=3)
    change.set(title="each step here", xlabel="change in RMSE")
    _name_rows([netflix, ours, change], steps["step"])
    return figure


def _around(values: pd.DataFrame) -> tuple[float, float]:
    return values.min(axis=None) - 0.02, values.max(axis=None) + 0.09


def _name_rows(panels: list[Axes], names: pd.Series) -> None:
    for place, axes in enumerate(panels):
        axes.set_yticks(range(len(names)), names if place == 0 else [])
        axes.set_ylim(len(names) - 0.4, -0.6)
        axes.grid(axis="y", color="#EEEEEE")


def _boards(boards: dict[str, pd.DataFrame]) -> Figure:
    names = next(iter(boards.values()))["model"]
    figure, panels = style.panels(len(boards), height=0.7 + 0.14 * len(names))
    for axes, (title, board) in zip(panels, boards.items(), strict=True):
        board = board.reset_index(drop=True)
        margin, label = board["high"] - board["behind"], "with the interval of its gap to the best"
        axes.errorbar(board["rmse"], board.index, xerr=margin, fmt="o", lw=0.8, label=label)
        axes.axvline(board["rmse"].min(), color=style.GREY, lw=0.7)
        chosen = board.loc[board["preferred"], "rmse"]
        label = "the first that is not clearly behind"
        axes.plot(chosen, chosen.index, "o", color=style.ORANGE, ms=8, mfc="none", label=label)
        axes.set(title=title, xlabel="RMSE")
    _name_rows(panels, names)
    style.legend(figure)
    return figure


def _measures(both: pd.DataFrame, lists: pd.DataFrame, roc: pd.DataFrame) -> Figure:
    figure, (left, right) = style.panels(2, height=2.7)
    left.plot("rmse", "precision", "o", data=both, label="_")
    for row in both.loc[sorted({both["rmse"].idxmin(), both["precision"].idxmax()})].itertuples():
        place = row.rmse, row.precision
        left.annotate(
            row.model,
            place,
            (0, 14),
            textcoords="offset points",
            size=7,
            arrowprops={"arrowstyle": "-", "lw": 0.4},
        )
    for row in lists[~lists["model"].isin(both["model"])].itertuples():
        left.axhline(row.precision, color=style.GREY, lw=0.7)
        across = left.get_yaxis_transform()
        left.text(1, row.precision, row.model, ha="right", va="bottom", size=7, transform=across)
    left.set(title="a point for each model", xlabel="RMSE", ylabel="precision at 10")
    for step, curve in roc.groupby("step", sort=False):
        right.plot("false_positive_rate", "true_positive_rate", data=curve, lw=0.8, label=step)
    right.set(title="ROC", xlabel="false positive rate", ylabel="true positive rate")
    right.legend(loc="center left", bbox_to_anchor=(1, 0.5), fontsize=6.5)
    return figure


def _tail(tail: pd.DataFrame) -> Figure:
    figure, (left, right) = style.panels(2, height=1.8)
    edges = [0, *100 * tail["share_of_items"]]
    left.stairs(tail["ratings_per_item"], edges, fill=True)
    left.set_ylabel("ratings an item")
    right.plot(edges, [0, *100 * tail["share_of_ratings"]])
    right.set_ylabel("% of all ratings")
    figure.supxlabel("% of the items, from the most rated")
    return figure


def _learning(learning: pd.DataFrame) -> Figure:
    figure, (error, gap) = style.panels(2, height=2.6)
    lines = learning.groupby("model", sort=False)
    for colour, marker, (model, rows) in zip(style.COLOURS, style.MARKERS, lines, strict=False):
        size = rows["training_rows"]
        error.plot(size, rows["rmse"], color=colour, marker=marker, label=model)
        style.band(gap, size, rows["gap"], rows["low"], rows["high"], colour, marker=marker)
    for axes, label in (error, "RMSE"), (gap, f"RMSE less that of {learning['model'].iloc[0]}"):
        axes.set(xlabel="training ratings", ylabel=label)
        axes.locator_params(axis="x", nbins=5)
    style.legend(figure, columns=3)
    return figure


def _curves(curves: pd.DataFrame, xlabel: str) -> Figure:
    figure, (axes,) = style.panels(height=2.3)
    lines = curves.groupby("curve", sort=False)
    for colour, (name, rows) in zip(style.COLOURS, lines, strict=False):
        best = rows["test_rmse"].min()
        test = rows["test_rmse"], best + rows["low"], best + rows["high"]
        style.band(axes, rows["value"], *test, colour, marker="o", label=f"{name}, test")
        axes.plot("value", "train_rmse", ":", data=rows, color=colour, label=f"{name}, training")
    axes.set(xlabel=xlabel, ylabel="RMSE")
    style.log_scale(axes.xaxis)
    style.legend(figure)
    return figure


def _searches(searches: pd.DataFrame) -> Figure:
    figure, (recall, error) = style.panels(2)
    lines = searches.groupby(["search", "similarity"], sort=False)
    for marker, ((name, similarity), rows) in zip(style.MARKERS, lines, strict=False):
        examined = 100 * rows["share_examined"]
        recall.plot(examined, rows["recall"], marker=marker, label=f"{name} ({similarity})")
        error.plot(examined, rows["rmse"] - rows["exact_rmse"], marker=marker)
    most = searches["share_examined"].max()
    recall.plot([0, 100 * most], [0, most], ":", color=style.GREY, label="random candidates")
    recall.set(ylabel="recall of the nearest", ylim=(0, 1.03))
    error.set_ylabel("RMSE less the exact search's")
    for axes in (recall, error):
        axes.set_xlabel("% of pairs examined")
    style.legend(figure, columns=3)
    return figure
