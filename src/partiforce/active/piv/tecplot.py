"""Tecplot's ASCII format, which TSI, Dantec, DaVis and PIVlab all write."""

import math
import re
from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from partiforce.errors import InputError
from partiforce.io import delimited

_QUOTED = r'"[^"]*"'
_VARIABLES = re.compile(r"(?:^|[\s,])VARIABLES\s*=", re.IGNORECASE)
_KEYWORDS = r"(?:ZONE|TITLE|FILETYPE|(?:DATASET|VAR)?AUXDATA|TEXT|GEOMETRY|CUSTOMLABELS)\b"
_RECORD = re.compile(rf"\s*{_KEYWORDS}", re.IGNORECASE)
_VALUES = re.compile(r"\s*([-+.\N{MINUS SIGN}]*\d|nan\b)", re.IGNORECASE)


def find_variables(lines: Sequence[str]) -> int | None:
    """The index of the line that lists the variables; None if this is no Tecplot file."""
    top = enumerate(lines[: delimited.MAX_TITLE_LINES])
    return next((n for n, line in top if line[0] != "#" and _VARIABLES.search(line)), None)


def zones(lines: Sequence[str], first: int) -> Iterator[pd.DataFrame]:
    """The cells of each zone, under the variables that the line `first` lists."""
    names: list[str] = []
    stop = first
    while True:
        start = next((n for n in range(stop, len(lines)) if _VALUES.match(lines[n])), len(lines))
        header = " ".join(line for line in lines[stop:start] if not line.lstrip().startswith("#"))
        if names and not re.search(r"\bZONE\b", header, re.IGNORECASE) and start == len(lines):
            return  # Dantec ends its files with records of other kinds
        stop = next((n for n in range(start, len(lines)) if _RECORD.match(lines[n])), len(lines))
        names = _variables(header) if _VARIABLES.search(header) else names
        yield _zone(
            lines, delimited.Header(names, start), stop, re.sub(_QUOTED, "", header).upper()
        )


def _variables(header: str) -> list[str]:
    listed = _VARIABLES.split(header, maxsplit=1)[1]
    names = []
    for name in re.findall(rf"{_QUOTED}|[^\s,(\[]+(?:\s*[(\[][^)\]]*[)\]])*", listed):
        if _RECORD.match(name):
            break
        names.append(name.strip('"'))
    return names


def _zone(lines: Sequence[str], header: delimited.Header, stop: int, record: str) -> pd.DataFrame:
    if not header.names:
        raise InputError("the Tecplot header names no variables above its values")
    if re.search(r"VARSHARELIST|CELLCENTERED|=\s*FE", record):
        raise InputError("only ordered Tecplot zones with their own nodal values can be read")
    if re.search(r"=\s*BLOCK", record):
        body = (line for line in lines[header.start : stop] if not line.lstrip().startswith("#"))
        values = " ".join(body).replace(",", " ").split()
        if len(values) % len(header.names):
            raise InputError("a zone's values do not fill its variables; is the file cut short?")
        block = np.array(values, dtype=object).reshape(len(header.names), -1).T
        rows = [f"{row} of a block" for row in range(1, len(block) + 1)]
        cells = pd.DataFrame(block, pd.Index(rows), header.names, dtype=object)
    else:
        cells = delimited.read_cells(lines, header, stop)[0]
    sizes = [int(size) for size in re.findall(r"\b[IJK]\s*=\s*(\d+)", record)]
    if sizes and len(cells) != math.prod(sizes):
        raise InputError(f"a zone of {math.prod(sizes)} vectors has {len(cells)}; is it cut short?")
    return cells
