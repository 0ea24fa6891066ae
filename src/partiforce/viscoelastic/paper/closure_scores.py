"""The shipped closure on the blind sets and on fresh solves, beside the paper's models."""

from pathlib import Path

import numpy as np
import pandas as pd

from partiforce.closures.scoring import predicted_rows
from partiforce.numerics import metrics
from partiforce.reporting.plotting import Drawn, legend_above, look, page
from partiforce.reporting.selection import part
from partiforce.viscoelastic.closure import CLOSURE
from partiforce.viscoelastic.paper.figures.style import SYMBOLS
from partiforce.viscoelastic.paper.learners import FEATURES, META

_HARD = "fresh, Oldroyd-B above Wi = 5"
_EDGES = "faces and corners"


def closure(
    weights: Path,
    on_paper_sets: Path,
    blind: pd.DataFrame,
    fresh: pd.DataFrame,
    edges: pd.DataFrame,
    predictions: pd.DataFrame,
) -> pd.DataFrame:
    closures = {"closure": weights, "closure, on the paper's sets alone": on_paper_sets}
    rows = _side_by_side(closures, blind, fresh, edges, predictions)
    own_error = rows["error"] * rows["solved"]
    groups = rows.assign(
        covered=rows["covered"].astype(float),
        miss=abs(rows["predicted"] / rows["solved"] - 1),
        squared=own_error**2,
        within=abs(rows["predicted"] - rows["solved"]) <= own_error,
    ).groupby(["points", "model"])
    table = metrics.scored(rows, ["points", "model"], {"rmse": metrics.root_mean_squared_error})
    table = table.assign(
        cases=groups.size(),
        worst=groups["miss"].max(),
        coverage=groups["covered"].mean(),
        rows_own_error=np.sqrt(groups["squared"].mean()),
        within_own_error=groups["within"].mean(),
    ).reset_index()
    table.loc[table["points"] != _HARD, "within_own_error"] = np.nan
    return table.sort_values("points", kind="stable")


def closure_errors(
    weights: Path,
    blind: pd.DataFrame,
    fresh: pd.DataFrame,
    edges: pd.DataFrame,
    predictions: pd.DataFrame,
) -> Drawn:
    rows = _side_by_side({"closure": weights}, blind, fresh, edges, predictions)
    rows = rows[rows["model"].isin(["closure", META]) & (rows["points"] != "blind")]
    rows = rows.assign(model=rows["model"].mask(rows["points"] == _EDGES, f"closure, {_EDGES}"))
    figure, panels = page(2, 2, 4.4, sharey=True)
    for axes, name in zip(panels.flat, FEATURES, strict=True):
        for number, (model, own) in enumerate(rows.groupby("model")):
            errors = abs(own["predicted"] - own["solved"]).clip(lower=1e-6)
            axes.semilogy(own[name], errors, ls="", ms=2, label=model, **look(number))
        axes.set(xlabel=SYMBOLS[name], ylabel=r"error of $\chi$")
    legend_above(figure)
    return figure, rows


def _side_by_side(
    closures: dict[str, Path],
    blind: pd.DataFrame,
    fresh: pd.DataFrame,
    edges: pd.DataFrame,
    predictions: pd.DataFrame,
) -> pd.DataFrame:
    is_hard = (fresh["alpha"] == 0) & (fresh["wi"] > 5)
    solved = pd.concat(
        [
            blind.assign(points="blind"),
            fresh.assign(points=np.where(is_hard, _HARD, "fresh")),
            edges.assign(points=_EDGES),
        ]
    )
    ours = [
        predicted_rows(CLOSURE, path, solved).query("coefficient == 'chi'").assign(model=name)
        for name, path in closures.items()
    ]
    rows = pd.concat([*ours, part(predictions, "blind")])
    rows = rows[[*FEATURES, "model", "solved", "predicted", "covered"]]
    return rows.merge(solved[[*FEATURES, "points", "error"]])
