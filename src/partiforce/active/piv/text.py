"""PIV exports as text: delimited tables with or without a header, and Tecplot's ASCII format."""

import csv
import io
import math
import re
from collections.abc import Sequence
from functools import partial
from typing import NoReturn

import numpy as np
import pandas as pd

from partiforce.active.piv.columns import frames_of, vector_columns
from partiforce.active.vectors import VectorField
from partiforce.errors import InputError
from partiforce.numerics.arrays import Array

_MAX_TITLE_LINES, _LONGEST_HEADER = 100, 10_000
_BLANK = ' \t,;|"'
_MISSING = r"|[+-]?(nan|inf).*|#?n/?a|null|none"
_WORDS = {"true": "1", "false": "0"}
_NUMBERS = re.compile(r'([\d\s.,;|"eE+\N{MINUS SIGN}-]|nan|inf)+', re.IGNORECASE)

Line = tuple[int, str]  # its number in the file, and its text


def parse(text: str) -> list[VectorField]:
    lines = [(n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip(_BLANK)]
    top = [line[:_LONGEST_HEADER] for _, line in lines[:_MAX_TITLE_LINES]]
    if any(re.search(r"(^|\s)VARIABLES\s*=", line, re.IGNORECASE) for line in top):
        return _tecplot(lines)
    headings, start = _header(top)
    rows = [row for row in lines[start:] if not row[1].startswith("#")]
    return frames_of(headings, partial(_numbers, _cells(rows, len(headings)), headings))


def _header(top: Sequence[str]) -> tuple[list[str], int]:
    """The columns' headings, and the index of the first line under them."""
    for index, line in enumerate(top):
        if vector_columns(headings := _headings(line)):
            return headings, index + 1
    widths = [len(_split(line, _separator(line))) for line in top]
    numeric = (n for n, line in enumerate(top) if widths[n] >= 4 and _NUMBERS.fullmatch(line))
    if (start := next(numeric, None)) is None:
        raise InputError("no table of x, y, u and v was found")
    if davis := next((line for line in top[:start] if re.match(r'"?#davis', line, re.I)), None):
        units = re.findall(r'"+([^"]+)"+', davis.partition(" ")[2]) or [""] * 2
        names = ["x", "y", "z", "u", "v", "w"] if widths[start] > 5 else ["x", "y", "u", "v", "w"]
        return [f"{name} [{units[1 if name in 'xyz' else -1]}]" for name in names], start
    if start and len(above := _headings(top[start - 1])) == widths[start]:
        return above, start  # a header of other names, which positions must not overrule
    return ["x", "y", "u", "v", *[""] * (widths[start] - 4)], start


def _headings(line: str) -> list[str]:
    for separator in ";\t|,":
        if line.count(separator) >= 3:
            return _split(line, separator)
    line = line.lstrip("#% ")
    if line.count("]") >= 4:
        return re.findall(r"[^\]]+\]", line)
    return re.findall(r'"[^"]*"|[^\s(\[]+(?:\s*[(\[][^)\]]*[)\]])?', line)


def _separator(line: str) -> str:
    """That of a line of numbers, in which a comma may also be the decimal mark."""
    for separator in ";\t|":
        if line.count(separator) >= 3:
            return separator
    return "," if line.count(",") >= 3 and not re.search(r"\d,\d+ +[-+\dn]", line, re.I) else " "


def _split(line: str, separator: str) -> list[str]:
    if separator == " ":
        return line.split()
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def _cells(rows: Sequence[Line], width: int) -> pd.DataFrame:
    """The cells as text, indexed by line number."""
    if not rows:
        raise InputError("there are no vectors under the header")
    numbers, texts = zip(*rows, strict=True)
    separator = _separator(texts[0])
    most = max(
        len(text.split()) if separator == " " else text.count(separator) + 1 for text in texts
    )
    try:
        cells = pd.read_csv(
            io.StringIO("\n".join(texts)),
            sep=r"\s+" if separator == " " else separator,
            names=range(max(most, width)),
            dtype=str,
            na_filter=False,
            skipinitialspace=True,
        ).set_axis(list(numbers))
    except ValueError as error:
        raise InputError("a quote is not closed, or a cell runs over two lines") from error
    beyond = (cells.iloc[:, width:] != "").any(axis=1)
    if beyond.any():
        raise InputError(f"line {beyond.idxmax()} has more cells than there are columns ({width})")
    return cells


def _numbers(cells: pd.DataFrame, headings: Sequence[str], position: int) -> Array:
    written, name = cells[position], headings[position].strip() or position + 1

    def refuse(faults: pd.Series, reason: str) -> NoReturn:
        raise InputError(
            f"line {faults.index[0]}, column {name}: {faults.iloc[0].strip()!r} {reason}"
        )

    # Whole-column string operations are many times quicker than those on each cell.
    column = "\n".join(written).lower().replace("\N{MINUS SIGN}", "-")
    if "," in column and any("." in "".join(cells[other]) for other in cells.columns[:4]):
        reason = "has a comma, while other numbers have a point; use one decimal mark only"
        refuse(written[written.str.contains(",")], reason)
    texts = pd.Series(column.replace(",", ".").split("\n"), index=cells.index, dtype=object)
    values = pd.to_numeric(texts, errors="coerce").astype(float)
    others = texts[values.isna()].str.strip().replace(_WORDS)
    values[others.index] = pd.to_numeric(others, errors="coerce")
    faults = values[others.index].isna() & ~others.str.fullmatch(_MISSING)
    if faults.any() and headings[position]:
        refuse(written[others.index][faults], "is not a number")
    return np.asarray(values, dtype=float)


def _tecplot(lines: Sequence[Line]) -> list[VectorField]:
    """A frame for each zone. TSI's files are of this kind, with the header on one line."""
    zones: list[tuple[list[str], list[Line]]] = [([], [])]
    for number, line in (each for each in lines if not each[1].lstrip().startswith("#")):
        if zones[-1][1] and re.match(r"\s*zone\b", line, re.IGNORECASE):
            zones.append(([], []))
        header, rows = zones[-1]
        if rows or (header and _NUMBERS.fullmatch(line)):
            rows.append((number, line))
        else:
            header.append(line)
    listed = re.split(r"VARIABLES\s*=", " ".join(zones[0][0]), maxsplit=1, flags=re.IGNORECASE)[-1]
    listed = re.split(r"\b(?:ZONE|DATASETAUXDATA|FILETYPE|TITLE)\b", listed, flags=re.IGNORECASE)[0]
    headings = [name.strip('"') for name in _headings(" ".join(listed.split()).strip(", "))]
    return [frame for header, rows in zones for frame in _zone(headings, " ".join(header), rows)]


def _zone(headings: Sequence[str], header: str, rows: Sequence[Line]) -> list[VectorField]:
    header = re.sub(r'"[^"]*"', "", header).upper()
    if re.search(r"VARSHARELIST|CELLCENTERED|=\s*FE", header):
        raise InputError("only ordered Tecplot zones with their own nodal values can be read")
    sizes = [int(size) for size in re.findall(r"\b[IJK]\s*=\s*(\d+)", header)]
    if re.search(r"=\s*BLOCK", header):
        values = " ".join(line for _, line in rows).replace(",", " ").split()
        if not values or len(values) % len(headings):
            raise InputError("a zone's values do not fill its variables; is the file cut short?")
        cells = pd.DataFrame(np.array(values, dtype=object).reshape(len(headings), -1).T)
        cells = cells.rename(index=lambda row: f"{row + 1} of a block")
    else:
        cells = _cells(rows, len(headings))
    if sizes and len(cells) != math.prod(sizes):
        raise InputError(f"a zone of {math.prod(sizes)} vectors has {len(cells)}; is it cut short?")
    return frames_of(headings, partial(_numbers, cells, headings))
