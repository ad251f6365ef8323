"""The figure of false findings and power."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from factorscope.factors.links import ALPHA
from factorscope.report import style

LOOKS = {
    "obvious": (style.ORANGE, "s", -0.24),
    "obvious with Holm": (style.GREY, "^", 0),
    "factorscope": (style.BLUE, "o", 0.24),
}


def run(rates: pd.DataFrame, effect: float) -> dict[str, Figure]:
    labels = list(rates["label"].unique())
    figure, (left, right) = style.panels(2, height=0.8 + 0.3 * len(labels))
    for panel, measure in (left, "false findings"), (right, "power"):
        for procedure, (colour, marker, shift) in LOOKS.items():
            rows = rates[(rates["measure"] == measure) & (rates["procedure"] == procedure)]
            y = rows["label"].map(labels.index) + shift
            panel.hlines(y, rows["low"], rows["high"], colour)
            panel.plot(rows["rate"], y, marker, color=colour, label=procedure)
        for place in range(0, len(labels), 2):
            panel.axhspan(place - 0.5, place + 0.5, color=style.GREY, alpha=0.08, linewidth=0)
        panel.set(xlim=(-0.02, 1.02), ylim=(len(labels) - 0.5, -0.5), yticks=[])
        panel.xaxis.set_major_formatter(PercentFormatter(1))
    left.set_yticks(range(len(labels)), labels)
    left.axvline(
        ALPHA, color=style.INK, linewidth=0.6, linestyle="--", label=f"nominal {ALPHA:.0%}"
    )
    left.set(title="False findings", xlabel="share of simulated studies")
    right.set(title=f"Power at r = {effect:g}", xlabel="share of simulated studies")
    style.legend(figure)
    return {"error_rates": figure}
