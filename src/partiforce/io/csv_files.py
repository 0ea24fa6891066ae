"""The plain CSV that we write, and reading it back."""

import re
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd

from partiforce.io.files import write_text

_DIGITS = 7
NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?")


def read_tables(paths: Iterable[Path | str]) -> pd.DataFrame:
    """Tables that we wrote, end to end."""
    return pd.concat((pd.read_csv(path, low_memory=False) for path in paths), ignore_index=True)


def significant(results: pd.DataFrame) -> pd.DataFrame:
    """With its floats rounded to seven digits, which is well past the solvers' accuracy."""
    rounded = results.copy()
    for name, column in results.select_dtypes(float).items():
        with np.errstate(divide="ignore", invalid="ignore"):
            places = np.nan_to_num(
                _DIGITS - 1 - np.floor(np.log10(abs(column))), posinf=0, neginf=0
            )
        scale = 10.0 ** np.clip(places, 0, 22)  # exact, so that the digits are too
        rounded[name] = np.rint(column * scale) / scale + 0.0
    return rounded


def write_table(path: Path, table: pd.DataFrame, titles: Iterable[str] = ()) -> None:
    guarded = pd.DataFrame(
        {
            position: column if pd.api.types.is_numeric_dtype(column) else _as_texts(column)
            for position, (_, column) in enumerate(table.items())
        }
    )
    header = [str(_as_text(name)) for name in table.columns]
    text = guarded.to_csv(index=False, header=header, lineterminator="\n")
    write_text(path, "\n".join([*titles, text]))


def _as_texts(column: pd.Series) -> pd.Series:
    if column.dtype == object:  # may hold what cannot be hashed
        return column.map(_as_text)
    return column.map({cell: _as_text(cell) for cell in column.dropna().unique()})


def _as_text(cell: object) -> object:
    """Keeps a spreadsheet from running the cell as a formula."""
    if not isinstance(cell, str) or NUMBER.fullmatch(cell.strip()):
        return cell
    return f"'{cell}" if re.match(r"\s*[=+@-].", cell, re.DOTALL) else cell
