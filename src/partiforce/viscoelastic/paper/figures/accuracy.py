"""Figures of the models' errors: the first repeat's."""

import pandas as pd
from matplotlib.axes import Axes
from scipy.stats import probplot

from partiforce.reporting.plotting import Drawn, diagonal, legend_above, look, page
from partiforce.reporting.selection import first_repeat, nearest, part
from partiforce.viscoelastic.paper.figures.style import SYMBOLS, levels
from partiforce.viscoelastic.paper.learners import META, SINGLE

_PARTS = ("training", "test")


def fig09(predictions: pd.DataFrame) -> Drawn:
    """The three learners' residuals, and XGBoost's predictions."""
    return _diagnosis(predictions, SINGLE, "XGBoost")


fig10 = fig09  # of the other set's predictions


def fig14(predictions: pd.DataFrame) -> Drawn:
    return _diagnosis(predictions, (META,), META)


def fig11(predictions: pd.DataFrame) -> Drawn:
    """The blind Oldroyd-B set."""
    cases = [{"alpha": 0, "zeta": zeta} for zeta in (0.25, 0.5, 0.75, 0.9)]
    return _blind_curves(predictions, SINGLE, cases)


def fig12(predictions: pd.DataFrame) -> Drawn:
    """Two curves of the blind Giesekus set."""
    cases = [{"alpha": 0.2, "re": 0.3, "zeta": 0.8}, {"alpha": 0.4, "re": 75, "zeta": 0.8}]
    return _blind_curves(predictions, SINGLE, cases)


def fig15(predictions: pd.DataFrame) -> Drawn:
    """The meta-model and its interval, on a blind curve of each fluid."""
    cases = [{"alpha": 0, "re": 1, "zeta": 0.75}, {"alpha": 0.4, "re": 75, "zeta": 0.8}]
    return _blind_curves(predictions, (META,), cases)


def _diagnosis(predictions: pd.DataFrame, models: tuple[str, ...], compared: str) -> Drawn:
    rows = first_repeat(predictions)
    rows = rows[rows["part"].isin(_PARTS) & rows["model"].isin(models)]
    rows = rows.assign(residual=rows["solved"] - rows["predicted"])
    figure, panels = page((len(models) + 1) // 2, 2, 1.7 + 1.1 * len(models))
    for axes, model in zip(panels.flat, models, strict=False):
        _residuals(axes, rows[rows["model"] == model])
        axes.set_title(model)
    test, last = part(rows[rows["model"] == compared], "test"), panels[-1, -1]
    last.plot(test["solved"], test["predicted"], ".", color=look(1)["color"], ms=2, rasterized=True)
    diagonal(last, test["solved"])
    last.set(title=compared, xlabel=r"$\chi$, solved", ylabel=r"$\chi$, predicted")
    legend_above(figure)
    return figure, rows


def _residuals(axes: Axes, rows: pd.DataFrame) -> None:
    """Against the prediction, and beside them against the quantiles of a normal distribution."""
    left, right = axes.inset_axes((0, 0, 0.6, 1)), axes.inset_axes((0.66, 0, 0.34, 1))
    axes.set_axis_off()
    right.sharey(left)
    for number, name in enumerate(_PARTS):
        own = part(rows, name)
        style = {"color": look(number)["color"], "ms": 1.5, "rasterized": True}
        axes.plot([], [], "o", color=style["color"], label=f"{name} rows")
        left.plot(own["predicted"], own["residual"], ".", **style)
        right.plot(*probplot(own["residual"], fit=False), ".", **style)
    spread = part(rows, "test")["residual"].std()
    right.plot([-3.5, 3.5], [-3.5 * spread, 3.5 * spread], "k--", linewidth=0.7)
    left.axhline(0, color="k", linestyle="--", linewidth=0.7)
    left.set(xlabel=r"$\chi$, predicted", ylabel="residual")
    right.set_xlabel("normal quantile")
    right.tick_params(labelleft=False)


def _blind_curves(
    predictions: pd.DataFrame, models: tuple[str, ...], cases: list[dict[str, float]]
) -> Drawn:
    rows = part(first_repeat(predictions), "blind")
    rows = rows[rows["model"].isin(models)].sort_values("wi")
    figure, panels = page(len(cases) // 2, 2, 0.6 + 1.1 * len(cases))
    shown = [nearest(rows, **case) for case in cases]
    for axes, curve in zip(panels.flat, shown, strict=True):
        for model in models:
            own, style = curve[curve["model"] == model], look((*SINGLE, META).index(model))
            axes.plot(own["wi"], own["predicted"], ls="", mfc="none", label=model, **style)
            if model == META:
                band = {"color": style["color"], "alpha": 0.25, "lw": 0, "label": "95% interval"}
                axes.fill_between(own["wi"], own["low"], own["high"], **band)
        axes.plot(own["wi"], own["solved"], "k", label="solved")
        axes.set(
            title=levels(own, "re", "zeta", "alpha"), xlabel=SYMBOLS["wi"], ylabel=SYMBOLS["chi"]
        )
    legend_above(figure)
    return figure, pd.concat(shown)
