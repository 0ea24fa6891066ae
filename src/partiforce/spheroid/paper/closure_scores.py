"""The shipped closure on fresh solves, beside the paper's models."""

from pathlib import Path

import numpy as np
import pandas as pd

from partiforce.closures.scoring import predicted_rows
from partiforce.numerics import metrics
from partiforce.reporting.plotting import Drawn, page
from partiforce.spheroid.cases import COEFFICIENTS
from partiforce.spheroid.closure import CLOSURE
from partiforce.spheroid.paper.published import RELATIVE_ERRORS
from partiforce.spheroid.study import STUDY
from partiforce.spheroid.tolerance import allowed_errors

_SYMBOLS = "$C_d$", "$C_l$", "$C_s$", "$C_m$", "$C_m$, roll", "$C_m$, yaw"


def closure(
    weights: Path, in_paper: pd.DataFrame, fresh: pd.DataFrame, predictions: pd.DataFrame
) -> pd.DataFrame:
    near, whole = (predicted_rows(CLOSURE, weights, rows) for rows in (in_paper, fresh))
    rows = pd.concat(
        [
            pd.concat([near, predictions]).assign(points="paper's range"),
            whole.assign(points="whole range"),
        ]
    )
    keys = ["points", "coefficient", "model"]
    table = metrics.scored(rows, keys, {"relative_error": metrics.relative_error})
    groups = rows.astype({"covered": float}).groupby(keys)
    table = table.assign(cases=groups.size(), coverage=groups["covered"].mean()).reset_index()
    models = zip(table["coefficient"], table["model"], strict=True)
    table["paper_relative_error"] = [RELATIVE_ERRORS.get(key) for key in models]
    return table.sort_values(["points", "coefficient"], kind="stable")


def closure_decades(weights: Path, fresh: pd.DataFrame) -> pd.DataFrame:
    """The share of cases within twice the default tolerance, in each decade of Re_s."""
    rows = _against_tolerance(weights, fresh)
    within = rows.pivot(index=["re_s", "case"], columns="coefficient", values="excess") <= 1
    within = within[list(COEFFICIENTS)].assign(all_six=within.all(axis=1))
    decades = within.groupby(10 ** np.floor(np.log10(within.index.get_level_values("re_s"))))
    return decades.mean().assign(cases=decades.size()).reset_index(names="re_s_from")


def closure_errors(weights: Path, fresh: pd.DataFrame) -> Drawn:
    rows = _against_tolerance(weights, fresh)
    figure, panels = page(2, 3, 4.2, sharex=True, sharey=True)
    for axes, name, symbol in zip(panels.flat, COEFFICIENTS, _SYMBOLS, strict=True):
        own = rows[rows["coefficient"] == name]
        axes.loglog(own["re_s"], own["excess"].clip(lower=1e-3), ".", markersize=2.5)
        axes.axhline(1, color="k", linestyle="--", linewidth=0.7)
        axes.set_title(symbol)
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter("{x:g}")
    figure.supxlabel("$Re_s$", fontsize="medium")
    figure.supylabel("error over twice the tolerance", fontsize="medium")
    return figure, rows


def _against_tolerance(weights: Path, fresh: pd.DataFrame) -> pd.DataFrame:
    rows = predicted_rows(CLOSURE, weights, fresh)
    allowed = [
        pd.Series(
            allowed_errors(
                own["solved"].to_numpy(), own["re_s"].iloc[0], 2 * STUDY.tolerance.default
            ),
            own.index,
        )
        for _, own in rows.groupby("case")
    ]
    return rows.assign(excess=abs(rows["predicted"] - rows["solved"]) / pd.concat(allowed))
