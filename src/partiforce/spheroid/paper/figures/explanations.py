"""Figures of the SHAP values."""

import numpy as np
import pandas as pd

from partiforce.reporting.plotting import MAP, Drawn, legend_above, look, page
from partiforce.spheroid.paper.figures.style import LOADS, SYMBOLS, of


def fig13(explanations: pd.DataFrame) -> Drawn:
    """What each input adds to each predicted load."""
    rows = explanations[explanations["output"] == "prediction"]
    figure, panels = page(3, 3, 6)
    gaps = {"vmin": rows["gap"].min(), "vmax": rows["gap"].max()}
    for (bars, *dependences), (target, symbol) in zip(panels, LOADS.items(), strict=True):
        own = of(rows, target)
        sizes = own["shap"].abs().groupby(own["feature"]).mean().sort_values()
        bars.barh([SYMBOLS[name] for name in sizes.index], sizes)
        bars.set_xlabel(f"mean |SHAP| of {symbol}")
        leader, other = sizes.index[-1], "alpha_h" if target == "cd" else "re"
        features = leader, other if other != leader else sizes.index[-2]
        for axes, feature in zip(dependences, features, strict=True):
            at = own[own["feature"] == feature]
            dots = axes.scatter(at["feature_value"], at["shap"], 6, at["gap"], cmap=MAP, **gaps)
            axes.set(xlabel=SYMBOLS[feature], ylabel=f"SHAP of {symbol}")
    figure.colorbar(dots, ax=panels, label=SYMBOLS["gap"], shrink=0.4)
    return figure, rows


def fig14(explanations: pd.DataFrame) -> Drawn:
    """What moves the gates, and the weights that they give."""
    rows = explanations[explanations["output"] != "prediction"]
    figure, panels = page(2, 3, 4.6)
    for (bars, weights), (target, symbol) in zip(panels.T, LOADS.items(), strict=True):
        for number, (expert, own) in enumerate(of(rows, target).groupby("output", sort=False)):
            sizes = own["shap"].abs().groupby(own["feature"], sort=False).mean()
            places = np.arange(len(sizes))
            bars.bar(places + (number - 2) / 6, sizes, 1 / 6, color=look(number)["color"])
            bins = own.groupby(np.floor(np.log2(own["re"])))[["re", "output_value"]].mean()
            weights.plot(bins["re"], bins["output_value"], label=expert, **look(number))
        bars.set_xticks(places, [SYMBOLS[name] for name in sizes.index])
        bars.set(title=symbol, ylabel="mean |SHAP| of the weight")
        weights.set(xscale="log", xlabel=SYMBOLS["re"], ylabel="mean weight", ylim=(0, 1))
        weights.xaxis.set_major_formatter("{x:g}")
    legend_above(figure)
    return figure, rows
