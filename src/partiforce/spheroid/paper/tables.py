"""The spheroid's tables."""

import pandas as pd

from partiforce.reporting.selection import drawable
from partiforce.spheroid.cases import AT_REST
from partiforce.spheroid.paper import published, scoring

_MAX_LEVELS = 12


def table01(dataset: pd.DataFrame) -> pd.DataFrame:
    """The dataset's levels."""
    rows = []
    for name in (*AT_REST, "re"):
        levels = sorted(drawable(dataset)[name].unique())
        listed = ", ".join(f"{level:g}" for level in levels)
        spanned = f"{levels[0]:.3g} to {levels[-1]:.3g}"
        rows.append((name, listed if len(levels) <= _MAX_LEVELS else spanned))
    return pd.DataFrame([*rows, ("cases", str(len(dataset)))], columns=["parameter", "values"])


def metrics(predictions: pd.DataFrame) -> pd.DataFrame:
    """Every model's four metrics with geometries held out, then E_r by the paper's protocol."""
    scores = scoring.scores(predictions)
    table = pd.DataFrame(scores.loc["geometry"])
    by_row = pd.DataFrame(scores.loc["row"])[["relative_error", "relative_error_spread"]]
    table = table.join(by_row.add_prefix("paper_protocol_"))
    table["paper_relative_error"] = [published.RELATIVE_ERRORS.get(key) for key in table.index]
    return table.reset_index().sort_values("coefficient", kind="stable")


def table02(predictions: pd.DataFrame) -> pd.DataFrame:
    """Lift and torque of the six combinations and the single-stage baselines."""
    table = metrics(predictions[predictions["coefficient"] != "cd"])
    return table.drop(columns=["normalised_error", "normalised_error_spread"])


def regimes(predictions: pd.DataFrame) -> pd.DataFrame:
    """The four metrics by gap and by Re_s."""
    tables = [
        scoring.pooled(predictions, by).rename_axis(index={by: "level"}).assign(regime=by)
        for by in ("gap", "re_s")
    ]
    order = ["split", "coefficient", "model", "regime", "level"]
    table = pd.concat(tables).reset_index().sort_values(order)
    return table[[*order, *scoring.METRICS]]
