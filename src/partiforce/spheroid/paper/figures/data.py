"""Figures of the solved loads."""

import numpy as np
import pandas as pd
from matplotlib.colors import LogNorm

from partiforce.reporting.plotting import (
    MAP,
    Drawn,
    label_plainly,
    legend_above,
    look,
    page,
    say_missing,
)
from partiforce.reporting.selection import drawable, nearest
from partiforce.spheroid.correlations import sine_squared
from partiforce.spheroid.paper.figures.style import LOADS, SYMBOLS, levels
from partiforce.spheroid.paper.sine_squared import with_law


def fig02(dataset: pd.DataFrame) -> Drawn:
    """The loads over gap and α_V, at two α_H."""
    figure, panels = page(2, 3, 4.8, subplot_kw={"projection": "3d"})
    shown = [nearest(drawable(dataset), alpha_h=angle) for angle in (0, 45)]
    scale = LogNorm(dataset["re_s"].min(), dataset["re_s"].max())
    for row_of_panels, rows in zip(panels, shown, strict=True):
        for axes, (target, symbol) in zip(row_of_panels, LOADS.items(), strict=True):
            points = rows["gap"], rows["alpha_v"], rows[target]
            dots = axes.scatter(
                *points, c=rows["re_s"], norm=scale, cmap=MAP, s=5, depthshade=False
            )
            axes.set_xlabel(SYMBOLS["gap"], labelpad=-5)
            axes.set_ylabel(SYMBOLS["alpha_v"] + " (°)", labelpad=-5)
            axes.set_title(f"{symbol} at {levels(rows, 'alpha_h')}")
            axes.tick_params(pad=-2, labelsize=7)
            axes.set_box_aspect(None, zoom=0.9)
    label_plainly(figure.colorbar(dots, ax=panels, label=SYMBOLS["re_s"], shrink=0.6).ax.yaxis)
    return figure, pd.concat(shown)


def fig03(dataset: pd.DataFrame) -> Drawn:
    """The distributions of Re and the loads, and Pearson's correlations."""
    rows = drawable(dataset)[["re", "gap", "alpha_h", "alpha_v", *LOADS]]
    figure, panels = page(2, 3, 4.4)
    for axes, name in zip(panels.flat, ("re", *LOADS), strict=False):
        axes.hist(rows[name], bins=24, density=True)
        axes.set(xlabel=SYMBOLS[name], ylabel="probability density")
    panels[1, 2].remove()
    axes, matrix = panels[1, 1], rows.corr()
    axes.set_subplotspec(axes.get_gridspec()[1, 1:])
    image = axes.imshow(matrix, cmap="RdBu_r", vmin=-1, vmax=1, aspect="auto")
    for (row, column), r in np.ndenumerate(matrix.round(2) + 0.0):
        colour = "white" if abs(r) > 0.6 else "black"
        axes.text(column, row, f"{r:.2f}", ha="center", va="center", color=colour, fontsize=7)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_ticks(range(len(matrix)), [SYMBOLS[name] for name in matrix.columns])
    figure.colorbar(image, label="$r$")
    return figure, rows


def fig15(dataset: pd.DataFrame) -> Drawn:
    """The drag against α_H, and the sin² law through its ends."""
    figure, panels = page(1, 3, 2.7)
    rows, angles, shown = with_law(drawable(dataset)), np.linspace(0, 90, 46), []
    for axes, re_s, alpha_v in zip(panels[0], (1, 10, 50), (0, 45, 60), strict=True):
        axes.set(xlabel=SYMBOLS["alpha_h"] + " (°)", ylabel=LOADS["cd"], xticks=[0, 30, 60, 90])
        if rows.empty:
            say_missing(axes, r"no rows at $\alpha_H$ = 0 and 90°")
            continue
        shown.append(case := nearest(rows, re_s=re_s, alpha_v=alpha_v))
        axes.set_title(levels(case, "re_s", "alpha_v"))
        for number, (_, own) in enumerate(case.groupby("gap")):
            law = sine_squared(own["along"].iloc[0], own["across"].iloc[0], np.radians(angles))
            axes.plot(angles, law, color=look(number)["color"])
            axes.plot(own["alpha_h"], own["cd"], ls="", label=levels(own, "gap"), **look(number))
    legend_above(figure)
    return figure, pd.concat(shown) if shown else rows


def loads(dataset: pd.DataFrame) -> Drawn:
    """The loads against Re_s at the least α_H, for the least and the greatest gap."""
    rows = nearest(drawable(dataset), alpha_h=0, aspect_ratio=2).sort_values("re_s")
    shown = [rows[rows["gap"] == gap] for gap in sorted({rows["gap"].min(), rows["gap"].max()})]
    figure, panels = page(len(shown), 3, 0.5 + 1.9 * len(shown), sharex=True)
    for row_of_panels, at_gap in zip(panels, shown, strict=True):
        for axes, (target, symbol) in zip(row_of_panels, LOADS.items(), strict=True):
            for number, (_, own) in enumerate(at_gap.groupby("alpha_v")):
                axes.plot(own["re_s"], own[target], label=levels(own, "alpha_v"), **look(number))
            axes.set(xscale="log", yscale="log" if target == "cd" else "linear", ylabel=symbol)
            axes.set_title(levels(at_gap, "gap"))
    for axes in panels[-1]:
        axes.set_xlabel(SYMBOLS["re_s"])
        label_plainly(axes.xaxis)
    for axes in panels[:, 0]:
        label_plainly(axes.yaxis)
    legend_above(figure)
    return figure, pd.concat(shown)
