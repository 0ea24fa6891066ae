"""The shipped closure on fresh solves, beside the paper's models."""

from pathlib import Path

import numpy as np
import pandas as pd

from partiforce.closures.scoring import predicted_rows
from partiforce.numerics import metrics
from partiforce.reporting.plotting import Drawn, legend_above, look, page
from partiforce.spheroid.cases import COEFFICIENTS
from partiforce.spheroid.closure import CLOSURE
from partiforce.spheroid.paper.published import RELATIVE_ERRORS
from partiforce.spheroid.study import STUDY

_SYMBOLS = "$C_d$", "$C_l$", "$C_s$", "$C_m$", "$C_m$, roll", "$C_m$, yaw"


def closure(
    weights: Path,
    in_paper: pd.DataFrame,
    fresh: pd.DataFrame,
    edges: pd.DataFrame,
    predictions: pd.DataFrame,
) -> pd.DataFrame:
    near = pd.concat([predicted_rows(CLOSURE, weights, in_paper), predictions])
    rows = pd.concat([near.assign(points="paper's range"), _predicted(weights, fresh, edges)])
    keys = ["points", "coefficient", "model"]
    table = metrics.scored(rows, keys, {"relative_error": metrics.relative_error})
    groups = rows.astype({"covered": float}).groupby(keys)
    table = table.assign(
        cases=groups.size(), worst=groups["miss"].max(), coverage=groups["covered"].mean()
    ).reset_index()
    models = zip(table["coefficient"], table["model"], strict=True)
    table["paper_relative_error"] = [RELATIVE_ERRORS.get(key) for key in models]
    return table.sort_values(["points", "coefficient"], kind="stable")


def closure_decades(weights: Path, fresh: pd.DataFrame, edges: pd.DataFrame) -> pd.DataFrame:
    """The share of cases within twice the default tolerance, in each decade of Re_s."""
    rows = _against_tolerance(weights, fresh, edges)
    rows = rows.assign(re_s_from=10 ** np.floor(np.log10(rows["re_s"])))
    keys = ["points", "re_s_from"]
    within = rows.pivot(index=[*keys, "case"], columns="coefficient", values="excess") <= 1
    within = within[list(COEFFICIENTS)].assign(all_six=within.all(axis=1))
    decades = within.groupby(keys)
    return decades.mean().assign(cases=decades.size()).reset_index()


def closure_errors(weights: Path, fresh: pd.DataFrame, edges: pd.DataFrame) -> Drawn:
    rows = _against_tolerance(weights, fresh, edges)
    figure, panels = page(2, 3, 4.2, sharex=True, sharey=True)
    for axes, name, symbol in zip(panels.flat, COEFFICIENTS, _SYMBOLS, strict=True):
        sets = rows[rows["coefficient"] == name].groupby("points", sort=False)
        for number, (points, own) in enumerate(sets):
            excess = own["excess"].clip(lower=1e-3)
            axes.loglog(own["re_s"], excess, ls="", ms=1.5, label=points, **look(number))
        axes.axhline(1, color="k", linestyle="--", linewidth=0.7)
        axes.set_title(symbol)
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter("{x:g}")
    figure.supxlabel("$Re_s$", fontsize="medium")
    figure.supylabel("error over twice the tolerance", fontsize="medium")
    legend_above(figure)
    return figure, rows


def _predicted(weights: Path, fresh: pd.DataFrame, edges: pd.DataFrame) -> pd.DataFrame:
    sets = {"whole range": fresh, "faces and corners": edges}
    tables = (predicted_rows(CLOSURE, weights, own).assign(points=key) for key, own in sets.items())
    return pd.concat(tables, ignore_index=True)


def _against_tolerance(weights: Path, fresh: pd.DataFrame, edges: pd.DataFrame) -> pd.DataFrame:
    rows = _predicted(weights, fresh, edges)
    scale = np.maximum(abs(rows["solved"]), 1 / np.minimum(rows["re_s"], 1))
    scale = np.where(rows["coefficient"] == "cd", rows["solved"], 2 * scale)
    allowed = 2 * STUDY.tolerance.default * scale
    return rows.assign(excess=abs(rows["predicted"] - rows["solved"]) / allowed)
