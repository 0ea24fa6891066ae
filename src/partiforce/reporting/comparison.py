"""A user's own results beside ours."""

import pandas as pd

from partiforce.datasets.rows import solved_rows, with_defaults
from partiforce.errors import InputError
from partiforce.numerics import metrics
from partiforce.registry import find_closure, find_study
from partiforce.reporting.plotting import Drawn, diagonal, legend_above, look, page

_METRICS: dict[str, metrics.Metric] = {
    "rows": lambda theirs, _: len(theirs),
    "relative_error": metrics.relative_error,
    "rmse": metrics.root_mean_squared_error,
    "largest_difference": lambda theirs, ours: float(abs(theirs - ours).max()),
}


def comparison(study: str, own: pd.DataFrame, datasets: pd.DataFrame) -> pd.DataFrame:
    pairs = _paired(study, own, datasets).rename(columns={"yours": "predicted", "ours": "solved"})
    return metrics.scored(pairs, ["file", "coefficient", "reference"], _METRICS).reset_index()


def compared(study: str, own: pd.DataFrame, datasets: pd.DataFrame) -> Drawn:
    pairs = _paired(study, own, datasets)
    coefficients = pairs.groupby("coefficient", sort=False)
    columns = min(3, len(coefficients))
    figure, panels = page(
        -(-len(coefficients) // columns), columns, 2.8 + 2 * (len(coefficients) > 3)
    )
    for axes, (name, rows) in zip(panels.flat, coefficients, strict=False):
        for number, ((file, reference), some) in enumerate(rows.groupby(["file", "reference"])):
            label = f"against the {reference}: {file}".replace("$", r"\$")  # not mathematics
            axes.plot(some["ours"], some["yours"], ls="", mfc="none", label=label, **look(number))
        diagonal(axes, rows["ours"])
        axes.set(xlabel=f"{name}, ours", ylabel=f"{name}, yours")
    legend_above(figure, 2)
    return figure, pairs


def _paired(study_name: str, own: pd.DataFrame, datasets: pd.DataFrame) -> pd.DataFrame:
    """Each value with that of our solved row for its case, or else the closure's, if in range."""
    study, closure = find_study(study_name), find_closure(study_name)
    own, datasets = (with_defaults(solved_rows(table), study) for table in (own, datasets))
    inputs = list(study.inputs)
    solved = own[inputs].merge(datasets.drop_duplicates(inputs), "left", inputs)
    predicted = closure.predict(*(own[name] for name in closure.inputs))
    is_usable = predicted["in_range"] & (own[inputs[len(closure.inputs) :]] == 0).all(axis=1)
    tables = [
        own[["file", *study.shown(dict(own))]].assign(
            coefficient=name,
            reference=solved[name].isna().map({True: "closure", False: "solved rows"}),
            yours=own[name],
            ours=solved[name].fillna(pd.Series(predicted[name]).where(is_usable)),
        )
        for name in closure.outputs
    ]
    pairs = pd.concat(tables).dropna(subset=["yours", "ours"])
    if pairs.empty:
        raise InputError("no row to be compared is in a dataset, or in the closure's range")
    return pairs
