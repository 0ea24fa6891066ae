"""The spheroid's splits, and the scores of its models on the held-out rows."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from partiforce.datasets.rows import solved_rows
from partiforce.errors import InputError
from partiforce.numerics import metrics
from partiforce.numerics.splits import hold_out
from partiforce.reporting.selection import part
from partiforce.spheroid.cases import AT_REST, MOTION, canonical
from partiforce.spheroid.geometry import Body
from partiforce.spheroid.study import STUDY

METRICS: dict[str, metrics.Metric] = {
    "relative_error": metrics.relative_error,
    "correlation": metrics.correlation,
    "normalised_error": lambda *pair: float(np.nanmean(metrics.normalised_errors(*pair))),
    "mean_squared_error": metrics.mean_squared_error,
}


def split(
    table: pd.DataFrame, by: str, how: Mapping[str, Any], repeat: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The training and the test rows.

    By `geometry`, a body and its mirror image stay together. By `whole`, none is held out.
    """
    rows = solved_rows(table)
    if rows.filter([column.name for column in MOTION]).any(axis=None) or not rows["re_s"].all():
        raise InputError("the paper's models are of a body at rest in shear, and a row is not")
    if by == "whole":
        return rows, rows[:0]
    cases = rows[list(AT_REST)].itertuples(index=False, name=None)
    named = map(STUDY.case, cases)
    groups = [Body.of(canonical(case)[0]) if by == "geometry" else case for case in named]
    is_test = hold_out(groups, how["test_share"], how["seed"] + repeat)
    return rows[~is_test], rows[is_test]


def scores(predictions: pd.DataFrame, by: Sequence[str] = ()) -> pd.DataFrame:
    """Indexed by split, coefficient, model and `by`."""
    keys = ["split", "coefficient", "model", *by]
    return metrics.over_repeats(part(predictions, "test"), keys, METRICS)


def pooled(predictions: pd.DataFrame, by: str) -> pd.DataFrame:
    """By regime. One repeat holds out too few bodies of each, so all are scored together."""
    keys = ["split", "coefficient", "model", by]
    return metrics.scored(part(predictions, "test").sort_values(by, kind="stable"), keys, METRICS)
