"""The symbols and looks that the spheroid's figures share."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes

from partiforce.reporting.plotting import diagonal, look
from partiforce.spheroid.correlations.experts import EXPERTS
from partiforce.spheroid.paper.predictions import MAIN_MODELS

LOADS = {"cd": "$C_d$", "cl": "$C_l$", "cm": "$C_m$"}
SYMBOLS = {
    **LOADS,
    "re": "$Re$",
    "re_s": "$Re_s$",
    "gap": "$G/D$",
    "alpha_h": r"$\alpha_H$",
    "alpha_v": r"$\alpha_V$",
    "first_stage": "$C_d$",
}


def levels(rows: pd.DataFrame, *names: str) -> str:
    """The first row's values, for a title."""
    return ", ".join(
        f"{SYMBOLS[name]} = {rows[name].iloc[0]:g}{'°' * name.startswith('alpha')}"
        for name in names
    )


def main_look(model: str) -> dict[str, Any]:
    """A correlation's, or a main model's. PIMoE is the first stage of both of those."""
    order = [*EXPERTS, *MAIN_MODELS, "PIMoE"]
    return {**look(order.index(model)), "label": model}


def of(predictions: pd.DataFrame, target: str) -> pd.DataFrame:
    return predictions[predictions["coefficient"] == target]


def parity(axes: Axes, rows: pd.DataFrame, target: str, looks: dict[str, dict[str, Any]]) -> None:
    for model, style in looks.items():
        own = rows[rows["model"] == model]
        if len(own):
            axes.plot(own["solved"], own["predicted"], ls="", mfc="none", ms=2.5, mew=0.5, **style)
    diagonal(axes, rows["solved"])
    axes.set(xlabel=f"{LOADS[target]}, solved", ylabel=f"{LOADS[target]}, predicted")
    if target == "cd":
        axes.set(xscale="log", yscale="log")
    else:
        axes.set_xscale("symlog", linthresh=1)
        axes.set_yscale("symlog", linthresh=1)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter("{x:g}")
