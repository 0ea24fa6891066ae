"""Figures of the solved drag. Where a row has no solution, they show nothing."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from partiforce.reporting.plotting import MAP, Drawn, legend_above, look, page
from partiforce.reporting.selection import drawable, nearest
from partiforce.viscoelastic.paper.figures.style import SYMBOLS, levels


def fig03(oldroyd_b: pd.DataFrame) -> Drawn:
    """Oldroyd-B with little inertia."""
    return _maps_and_curves(oldroyd_b, most_re=1, least_zeta=0.1, curves_at=0.1)


def fig04(oldroyd_b: pd.DataFrame) -> Drawn:
    """Oldroyd-B with inertia."""
    return _maps_and_curves(oldroyd_b, most_re=50, least_zeta=0.05, curves_at=50)


def fig06(giesekus: pd.DataFrame) -> Drawn:
    figure, panels = page(2, 2, 5)
    shown = [nearest(giesekus, alpha=a, zeta=z) for a in (0.1, 0.9) for z in (0.05, 0.9)]
    for axes, rows in zip(panels.flat, shown, strict=True):
        _map(figure, axes, rows)
        axes.set_title(levels(rows, "zeta", "alpha"))
    return figure, pd.concat(shown)


def drag(oldroyd_b: pd.DataFrame, giesekus: pd.DataFrame) -> Drawn:
    """chi against Wi, for the extremes of each fluid's Re and ζ, and its least α."""
    figure, panels = page(1, 2, 3)
    shown = []
    for axes, dataset in zip(panels[0], (oldroyd_b, giesekus), strict=True):
        rows = nearest(dataset, tube_ratio=0, alpha=0)
        for number, (re, zeta) in enumerate([(0, 0), (0, 1), (100, 0), (100, 1)]):
            shown.append(curve := nearest(rows, re=re, zeta=zeta))
            _curve(axes, curve, number, levels(curve, "re", "zeta"))
        axes.set_title(f"Giesekus, {levels(rows, 'alpha')}" if rows["alpha"].any() else "Oldroyd-B")
    legend_above(figure, 4)
    return figure, pd.concat(shown)


def _maps_and_curves(
    dataset: pd.DataFrame, most_re: float, least_zeta: float, curves_at: float
) -> Drawn:
    figure, panels = page(2, 2, 5.2)
    shown = []
    for axes, zeta in zip(panels[0], (least_zeta, 0.9), strict=True):
        rows = nearest(dataset, zeta=zeta)
        beyond = rows.loc[rows["re"] >= most_re, "re"].min()  # the contours must reach the edge
        shown.append(rows := rows[~(rows["re"] > beyond)])
        _map(figure, axes, rows)
        axes.set_title(levels(rows, "zeta"))
        if rows["re"].min() < most_re < beyond:
            axes.set_ylim(top=most_re)
    at_re = nearest(drawable(dataset), re=curves_at)
    at_re = dataset[dataset["re"] == at_re["re"].iloc[0]]
    for number, zeta in enumerate((least_zeta, 0.3, 0.6, 0.9)):
        shown.append(curve := nearest(at_re, zeta=zeta))
        for axes, most_wi in zip(panels[1], (10, 2.5), strict=True):
            _curve(axes, curve[curve["wi"] <= most_wi], number, levels(curve, "zeta"))
            axes.set_title(levels(curve, "re"))
    legend_above(figure)
    return figure, pd.concat(shown).drop_duplicates()


def _map(figure: Figure, axes: Axes, rows: pd.DataFrame) -> None:
    grid = rows.groupby(["re", "wi"])["chi"].mean().unstack()
    if min(grid.shape) > 1 and len(rows) > grid.size / 2:
        colours = axes.contourf(grid.columns, grid.index, grid, levels=12, cmap=MAP)
    else:  # not a grid
        colours = axes.scatter(rows["wi"], rows["re"], c=rows["chi"], cmap=MAP)  # type: ignore[assignment]
    axes.set(xlabel=SYMBOLS["wi"], ylabel=SYMBOLS["re"], yscale="log")
    axes.yaxis.set_major_formatter("{x:g}")
    figure.colorbar(colours, label=SYMBOLS["chi"])


def _curve(axes: Axes, rows: pd.DataFrame, number: int, label: str) -> None:
    """Dotted where its rows missed their tolerance."""
    rows, style = rows.sort_values("wi"), look(number)
    trusted = rows["chi"].where(rows["status"] != "unresolved")
    axes.plot(rows["wi"], trusted, markevery=max(1, len(rows) // 12), label=label, **style)
    axes.plot(rows["wi"], rows["chi"], ":", color=style["color"])
    axes.set(xlabel=SYMBOLS["wi"], ylabel=SYMBOLS["chi"])
