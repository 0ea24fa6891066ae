"""The spheroid's figures."""

import pandas as pd
from matplotlib.figure import Figure

from partiforce.datasets import solved_rows
from partiforce.errors import InputError
from partiforce.plotting import COLOURS, MARKERS, PAGE_WIDTH, label_plainly

_SYMBOLS = {"cd": "$C_d$", "cl": "$C_l$", "cm": "$C_m$"}


def fig07(predictions: pd.DataFrame) -> tuple[Figure, pd.DataFrame]:
    """Predicted against solved loads on the test rows."""
    figure = Figure(figsize=(PAGE_WIDTH, 2.8))
    panels = figure.subplots(1, 3)
    for axes, letter, (target, symbol) in zip(panels, "abc", _SYMBOLS.items(), strict=True):
        rows = predictions[predictions["coefficient"] == target]
        for style, (name, own) in enumerate(rows.groupby("model", sort=False)):
            is_last = style == rows["model"].nunique() - 1  # the trained model, drawn on top
            colour = COLOURS[style]
            axes.plot(
                own["solved"],
                own["predicted"],
                MARKERS[style],
                color=colour,
                markerfacecolor=colour if is_last else "none",
                markersize=2.5 if is_last else 3.5,
                label=name,
            )
        ends = [rows["solved"].min(), rows["solved"].max()]
        axes.plot(ends, ends, "k--", linewidth=0.7)
        axes.set(xlabel=f"{symbol}, solved", ylabel=f"{symbol}, predicted")
        axes.set_title(f"({letter})", loc="left")
        if target == "cd":
            axes.set(xscale="log", yscale="log")
        else:
            axes.set_xscale("symlog", linthresh=1)
            axes.set_yscale("symlog", linthresh=1)
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter("{x:g}")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside upper center", ncols=5)
    return figure, predictions


def loads(dataset: pd.DataFrame) -> tuple[Figure, pd.DataFrame]:
    """Solved loads against Re_s at the least α_H, for the least and the greatest gap."""
    rows = solved_rows(dataset)
    if rows.empty:
        raise InputError("the dataset has no solved rows to draw")
    gaps = sorted({rows["gap"].min(), rows["gap"].max()})
    for column in ("alpha_h", "aspect_ratio"):
        rows = rows[rows[column] == rows[column].min()]
    rows = rows[rows["gap"].isin(gaps)].sort_values("re_s")

    figure = Figure(figsize=(PAGE_WIDTH, 0.5 + 1.9 * len(gaps)))
    panels = figure.subplots(len(gaps), 3, sharex=True, squeeze=False)
    for row_of_panels, gap in zip(panels, gaps, strict=True):
        for axes, (target, symbol) in zip(row_of_panels, _SYMBOLS.items(), strict=True):
            for style, (tilt, own) in enumerate(rows[rows["gap"] == gap].groupby("alpha_v")):
                marker, label = MARKERS[style % len(MARKERS)], rf"$\alpha_V = {tilt:g}°$"
                axes.plot(own["re_s"], own[target], marker=marker, label=label)
            axes.set(xscale="log", yscale="log" if target == "cd" else "linear", ylabel=symbol)
            axes.set_title(f"$G/D = {gap:g}$", loc="left")
    for axes in panels[-1]:
        axes.set_xlabel("$Re_s$")
        label_plainly(axes.xaxis)
    for axes in panels[:, 0]:
        label_plainly(axes.yaxis)
    figure.legend(*panels[0, 0].get_legend_handles_labels(), loc="outside upper center", ncols=7)
    return figure, rows
