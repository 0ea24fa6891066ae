"""The plain CSV that we write, and reading it back."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import orjson
import pandas as pd
from numpy.typing import NDArray

from partiforce.io.files import atomic

_DIGITS = 7
_ROWS = 10_000  # at a time, so that the text of a long table is never all in memory
_POWERS_OF_TEN = 10.0 ** np.arange(23)  # exact, so that the digits are too
_MIN_PLAIN = 1e-4  # below it, Python writes a power of ten
NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?")
_FORMULA = re.compile(r"\s*[=+@-].", re.DOTALL)
_NEEDS_QUOTES = re.compile(r'[,"\r\n]')


def read_tables(paths: Iterable[Path | str]) -> pd.DataFrame:
    """Tables that we wrote, end to end."""
    return pd.concat((pd.read_csv(path, low_memory=False) for path in paths), ignore_index=True)


def significant(results: pd.DataFrame) -> pd.DataFrame:
    """With its floats rounded to seven digits, which is well past the solvers' accuracy."""
    columns = dict[Any, Any](results.items())
    for name, column in results.select_dtypes(float).items():
        values = column.to_numpy()
        with np.errstate(divide="ignore"):
            places = _DIGITS - 1 - np.floor(np.log10(abs(values)))
        scale = _POWERS_OF_TEN[np.fmin(np.fmax(places, 0), 22).astype(int)]
        columns[name] = np.rint(values * scale) / scale + 0.0
    return pd.DataFrame(columns, results.index, copy=False)


def write_table(path: Path, table: pd.DataFrame, titles: Iterable[str] = ()) -> None:
    write_parts(path, table.columns, (table.iloc[rows] for rows in in_parts(len(table))), titles)


def in_parts(rows: int) -> Iterator[slice]:
    return (slice(start, start + _ROWS) for start in range(0, rows, _ROWS))


def write_parts(
    path: Path, names: Iterable[Any], parts: Iterable[pd.DataFrame], titles: Iterable[str] = ()
) -> None:
    """One table, from runs of its rows."""
    header = b",".join(map(_cell, names)) or b'""'
    with atomic(path) as draft, draft.open("wb") as file:
        file.writelines(line + b"\n" for line in (*map(str.encode, titles), header))
        file.writelines(map(_lines, parts))


def _lines(table: pd.DataFrame) -> bytes:
    """orjson writes numbers as Python does, in a twentieth of the time. Each other cell is a gap
    in its text, as are infinities and small numbers, which it would write otherwise."""
    numbers, cells = np.full(table.shape, np.nan), np.empty(table.shape, dtype=object)
    for position, (_, column) in enumerate(table.items()):
        if column.dtype == float:
            numbers[:, position] = values = column.to_numpy()
            odd = ~np.isfinite(values) | ((abs(values) < _MIN_PLAIN) & (values != 0))
            numbers[odd, position] = np.nan
            cells[odd, position] = [b"%r" % x if x == x else b"" for x in values[odd].tolist()]
        else:
            cells[:, position] = _cells(column)
    if table.shape[1] == 1:  # readers skip a blank line
        cells[cells == b""] = b'""'
    text = np.frombuffer(orjson.dumps(numbers.ravel(), option=orjson.OPT_SERIALIZE_NUMPY), "u1")
    text, width = text[1:].copy(), table.shape[1]
    text[np.flatnonzero(text == ord(","))[width - 1 :: width]] = text[-1] = ord("\n")
    template = text.tobytes().translate(bytes.maketrans(b"nu", b"%b"), b"l")  # from null to %b
    return template % tuple(cells[np.isnan(numbers)].tolist())


def _cells(column: pd.Series) -> NDArray[np.object_]:
    if column.dtype == object:  # may hold what cannot be hashed
        return np.array([*map(_cell, column.mask(column.isna(), "").tolist())], dtype=object)
    codes, distinct = column.array.factorize()
    cells: NDArray[np.object_] = np.array([*map(_cell, distinct), b""], dtype=object)[codes]
    return cells


def _cell(value: object) -> bytes:
    text = str(value)
    if isinstance(value, str) and _FORMULA.match(text) and not NUMBER.fullmatch(text.strip()):
        text = f"'{text}"  # keeps a spreadsheet from running it
    if _NEEDS_QUOTES.search(text):
        text = '"' + text.replace('"', '""') + '"'
    return text.encode()
