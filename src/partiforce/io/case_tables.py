"""Users' tables of cases, as spreadsheets save them and people type them."""

import csv
import difflib
import io
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import NoReturn

import numpy as np
import pandas as pd

from partiforce.errors import InputError
from partiforce.io.csv_files import NUMBER
from partiforce.numerics.arrays import Array
from partiforce.study import RECORD_COLUMNS, Case, Study, cases_from

MAX_MEGABYTES = 100
_SEPARATORS = ",;\t| "
_MAX_TITLE_LINES = 100
_MAX_FAULTS = 10
_GREEK = str.maketrans({"α": "alpha", "ζ": "zeta", "χ": "chi"})
_THOUSANDS = re.compile(r"^ *([+-]?[1-9]\d{0,2},\d{3}) *$", re.MULTILINE)
_NOT_PLAIN = re.compile(r"[^0-9.eE+\n-]")


@dataclass(frozen=True)
class CaseTable:
    inputs: dict[str, Array]
    extras: pd.DataFrame  # the user's own columns, as text
    old_results: pd.DataFrame  # the result columns that came with it, as text

    @cached_property
    def cases(self) -> list[Case]:
        return cases_from(self.inputs)


def read_cases(path: Path, study: Study) -> CaseTable:
    """Reads and checks a whole table. Faults are named by row, counted as a spreadsheet does."""
    cells = _read_cells(path, study)
    bounds = (f"{name}_{end}" for name in study.outputs for end in ("low", "high"))
    results = (*study.outputs, *RECORD_COLUMNS, "field", *bounds, "in_range")
    known = {_plain(name): name for name in (*study.inputs, *results)}
    names = [known.get(_plain(name), name) for name in cells.columns]
    _check_header(path, names, study, known.values())
    cells.columns = pd.Index(names)

    inputs = {
        column.name: _numbers(path, cells, column.name, column.default) for column in study.columns
    }
    faults = [
        f"row {cells.index[row]}, column {name}: "
        + (_not_a_number(cells[name].iloc[row]) if np.isnan(inputs[name][row]) else reason)
        for row, name, reason in sorted(islice(study.faults(inputs), _MAX_FAULTS))
    ]
    if faults:
        _refuse(path, "; ".join(faults))
    return CaseTable(
        inputs=inputs,
        extras=cells.loc[:, ~cells.columns.isin(known.values())].reset_index(drop=True),
        old_results=cells.loc[:, cells.columns.isin(results)],
    )


def _refuse(path: Path, reason: str) -> NoReturn:
    raise InputError(f"{path}: {reason}")


def _plain(name: str) -> str:
    """A column's name without case, spacing or a note in brackets, for matching."""
    name = re.sub(r"[(\[](°|deg|degrees|-|D)[)\]]", "", name, flags=re.IGNORECASE)
    return re.sub(r"[\s_#-]", "", name).lower().translate(_GREEK)


def _read_cells(path: Path, study: Study) -> pd.DataFrame:
    """The cells under the header, as text, indexed by row number."""
    if path.stat().st_size > MAX_MEGABYTES * 1e6:
        _refuse(path, f"the file is over the limit of {MAX_MEGABYTES} MB; split it")
    try:
        lines = io.StringIO(path.read_text(encoding="utf-8-sig")).readlines()
    except UnicodeDecodeError:
        _refuse(path, "this is not UTF-8 text; save it as 'CSV UTF-8'")
    start, separator = _find_header(path, lines, study)
    rows: dict[int, list[str]] = {}
    try:
        for number, row in enumerate(_split(lines[start:], separator), start + 1):
            if any(cell.strip() for cell in row):
                rows[number] = row
    except csv.Error as error:
        _refuse(path, f"a quote is not closed after row {max(rows, default=start)} ({error})")
    header = [name.strip() for name in rows.pop(start + 1)]
    while not header[-1]:
        header.pop()
    for number, row in rows.items():
        if any(cell.strip() for cell in row[len(header) :]):
            _refuse(path, f"row {number} has more cells than the header has names")
        rows[number] = (row + [""] * len(header))[: len(header)]
    if not rows:
        _refuse(path, "there are no cases under the header")
    cells = pd.DataFrame(list(rows.values()), index=list(rows), columns=header, dtype=object)
    return cells.loc[:, (cells.columns != "") | (cells != "").any().to_numpy()]


def _split(lines: Sequence[str], separator: str, strict: bool = True) -> Iterable[list[str]]:
    trimmed = (line.strip(" ") for line in lines) if separator == " " else lines
    return csv.reader(trimmed, delimiter=separator, skipinitialspace=True, strict=strict)


def _find_header(path: Path, lines: Sequence[str], study: Study) -> tuple[int, str]:
    """The line and the separator that show the most input columns."""
    wanted = {_plain(name) for name in study.inputs}
    best, most = (0, ","), 0
    for separator in _SEPARATORS:
        for start, line in enumerate(lines[:_MAX_TITLE_LINES]):
            cells = next(iter(_split([line[:10_000]], separator, strict=False)), [])
            found = len(wanted.intersection(map(_plain, cells)))
            if found > most:
                best, most = (start, separator), found
    if not most:
        _refuse(path, f"no header was found; the columns are {', '.join(study.inputs)}")
    return best


def _check_header(path: Path, names: list[str], study: Study, known: Iterable[str]) -> None:
    extras = {_plain(name): name for name in set(names).difference(known)}
    for name in known:
        if names.count(name) > 1:
            _refuse(path, f"column {name} appears twice")
    for column in study.columns:
        if column.name in names:
            continue
        wanted = _plain(column.name)
        initials = "".join(word[0] for word in column.name.split("_"))
        alike = difflib.get_close_matches(wanted, extras, cutoff=0.7)
        alike += [name for name in extras if wanted in name or (len(name) > 1 and name == initials)]
        if alike:
            _refuse(
                path, f"rename column {extras[alike[0]]!r}, or add {column.name}: it is missing"
            )
        if column.default is None:
            _refuse(path, f"column {column.name} is missing")


def read_numbers(path: Path, cells: pd.DataFrame, name: str) -> Array:
    """A column of results, in which a cell may be empty."""
    is_empty = cells[name].str.strip().str.lower().isin(["", "nan"]).to_numpy()
    values = _numbers(path, cells, name, np.nan)
    for row in np.flatnonzero(np.isnan(values) & ~is_empty).tolist():
        _refuse(
            path, f"row {cells.index[row]}, column {name}: {_not_a_number(cells[name].iloc[row])}"
        )
    return values


def _numbers(path: Path, cells: pd.DataFrame, name: str, default: float | None) -> Array:
    """The column's values, NaN where a cell is no number."""
    empty = np.nan if default is None else float(default)
    if name not in cells:
        return np.full(len(cells), empty)

    def parse(cell: str) -> float:
        text = cell.strip().replace("\N{MINUS SIGN}", "-")
        if not text:
            return empty
        return float(text.replace(",", ".")) if NUMBER.fullmatch(text) else np.nan

    column = cells[name].tolist()
    joined = "\n".join(column)
    if "," in joined and (grouped := _THOUSANDS.search(joined)) and _has_decimal_points(cells):
        reason = "may mark thousands, as other cells have decimal points"
        _refuse(path, f"column {name}: the comma in {grouped[1]} {reason}")
    values = None
    with suppress(ValueError):  # most columns are plain numbers, which NumPy reads much faster
        if not _NOT_PLAIN.search(joined):
            values = np.array(column, dtype=float)
    if values is None:
        values = np.array([parse(cell) for cell in column], dtype=float)
    return np.where(np.isinf(values), np.nan, values)


def _has_decimal_points(cells: pd.DataFrame) -> bool:
    return any("." in cell and NUMBER.fullmatch(cell.strip()) for cell in cells.to_numpy().flat)


def _not_a_number(cell: str) -> str:
    return f"{cell.strip()!r} is not a number" if cell.strip() else "the cell is empty"
