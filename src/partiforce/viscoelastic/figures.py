"""The viscoelastic study's figures."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from partiforce.datasets import solved_rows
from partiforce.errors import InputError
from partiforce.plotting import COLOURS, MARKERS, PAGE_WIDTH


def drag(datasets: pd.DataFrame) -> tuple[Figure, pd.DataFrame]:
    """chi against Wi, for the extremes of each fluid's Re and ζ, and its least α."""
    rows = solved_rows(datasets)
    if rows.empty:
        raise InputError("the datasets have no solved rows to draw")
    fluids = [_extremes(own) for _, own in rows.groupby(rows["alpha"] > 0)]
    shown = pd.concat(fluids)
    reynolds, zetas = (sorted(shown[column].unique()) for column in ("re", "zeta"))

    figure = Figure(figsize=(PAGE_WIDTH, 3.0))
    panels = figure.subplots(1, len(fluids), squeeze=False)[0]
    legend: dict[str, Line2D] = {}
    for axes, letter, fluid in zip(panels, "ab", fluids, strict=False):
        axes.axhline(1, color="0.8", linewidth=0.7)
        for _, curve in fluid.groupby(["re", "zeta"]):
            re, zeta = curve["re"].iloc[0], curve["zeta"].iloc[0]
            style = 2 * reynolds.index(re) + zetas.index(zeta)
            colour, marker = COLOURS[style % len(COLOURS)], MARKERS[style % len(MARKERS)]
            is_ok, every = curve["status"] == "ok", max(1, len(curve) // 20)
            (legend[rf"$Re = {re:g}$, $\zeta = {zeta:g}$"],) = axes.plot(
                curve["wi"], curve["chi"].where(is_ok), color=colour, marker=marker, markevery=every
            )
            if not is_ok.all():
                axes.plot(curve["wi"], curve["chi"], ":", color=colour)
        alpha = fluid["alpha"].iloc[0]
        name = rf"Giesekus, $\alpha = {alpha:g}$" if alpha else "Oldroyd-B"
        axes.set(xlabel="$Wi$", ylabel=r"$\chi$")
        axes.set_title(f"({letter}) {name}", loc="left")
    figure.legend(legend.values(), legend.keys(), loc="outside upper center", ncols=4)
    return figure, shown


def _extremes(rows: pd.DataFrame) -> pd.DataFrame:
    for column in ("tube_ratio", "alpha"):
        rows = rows[rows[column] == rows[column].min()]
    for column in ("re", "zeta"):
        rows = rows[rows[column].isin([rows[column].min(), rows[column].max()])]
    return rows.sort_values(["re", "zeta", "wi"])
