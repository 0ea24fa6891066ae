"""Picking rows for a figure or a claim, from a dataset whose levels may not be the paper's."""

import pandas as pd

from partiforce.datasets.rows import solved_rows
from partiforce.errors import InputError


def drawable(dataset: pd.DataFrame) -> pd.DataFrame:
    rows = solved_rows(dataset)
    if rows.empty:
        raise InputError("the dataset has no solved rows to draw")
    return rows


def nearest(rows: pd.DataFrame, **levels: float) -> pd.DataFrame:
    """The rows at the level nearest to each of these, taken in turn."""
    for column, level in levels.items():
        rows = rows[rows[column] == rows[column].iloc[(rows[column] - level).abs().argmin()]]
    return rows


def first_repeat(predictions: pd.DataFrame) -> pd.DataFrame:
    return predictions[predictions["repeat"] == 0]


def part(predictions: pd.DataFrame, name: str) -> pd.DataFrame:
    return predictions[predictions["part"] == name]
