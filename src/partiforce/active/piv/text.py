"""PIV exports as text: delimited tables with or without a header, and DaVis's own titles."""

import re
from collections.abc import Iterator, Sequence

import pandas as pd

from partiforce.active.piv import tecplot
from partiforce.active.piv.columns import name_and_unit, names_vectors
from partiforce.active.piv.table import Choices, PivFrame, frames_of
from partiforce.active.piv.units import is_known, spelled
from partiforce.errors import InputError
from partiforce.io import delimited
from partiforce.io.delimited import MAX_TITLE_LINES, Header


def read_frames(lines: Sequence[str], choices: Choices) -> Iterator[PivFrame]:
    if (first := tecplot.find_variables(lines)) is not None:
        tables = tecplot.zones(lines, first)
    else:
        tables = iter([delimited.read_cells(lines, _header(lines, choices))[0]])
    described = _described_units(lines)
    for cells in tables:
        yield from frames_of(_with_units(cells, described), choices)


def _header(lines: Sequence[str], choices: Choices) -> Header:
    def score(names: Sequence[str]) -> int:
        return names_vectors(names) or bool(choices.vectors and {*choices.vectors} <= {*names})

    top = lines[:MAX_TITLE_LINES]
    davis = next((line for line in top if re.match(r'"?#davis', line, re.IGNORECASE)), None)
    is_by_number = all(name.isdecimal() for name in choices.vectors)
    header = delimited.find_header(top, names_vectors if is_by_number else score, enough=1)
    if header and lines[header.start - 1] != davis:
        return header
    bare = delimited.find_numbers(top, fewest=4)
    if bare is None:
        raise InputError("no table of x, y, u and v was found")
    if davis:
        return Header(_davis_names(davis, bare), bare.start, bare.separator)
    above = delimited.names_in(top[bare.start - 1], bare.separator) if bare.start else []
    if len(above) == len(bare.names):
        return Header(above, bare.start, bare.separator)  # positions must not overrule other names
    return bare


def _davis_names(title: str, bare: Header) -> list[str]:
    """DaVis 10 lists the columns at the end of its title, and DaVis 8 only quantities and units."""
    first, *others = delimited.split(title, bare.separator if bare.separator in title else ";")
    listed = [first.rstrip('"').rpartition('"')[2], *others]
    if names_vectors(listed):
        return listed
    units = [word for word in title.split('"') if is_known(spelled(word))] or [""]
    width = len(bare.names)
    names = "xyzuvw" if width > 5 else "xyuvw"[:width]
    return [f"{name} [{units[0 if name in 'xyz' else -1]}]" for name in names] + [""] * (width - 6)


def _described_units(lines: Sequence[str]) -> dict[str, str]:
    """The units in a comment that lists the columns, as above PIVlab's Tecplot files."""

    def score(names: Sequence[str]) -> bool:
        return names_vectors([name for name in names if name_and_unit(name)[1]])

    comments = [line for line in lines[:MAX_TITLE_LINES] if line.startswith("#")]
    listed = delimited.find_header(comments, score, enough=1)
    return dict(map(name_and_unit, listed.names)) if listed else {}


def _with_units(cells: pd.DataFrame, described: dict[str, str]) -> pd.DataFrame:
    """Headings that lack a unit take it from a row of units under them, or from `described`."""
    names = [name_and_unit(heading) for heading in cells.columns]
    units = [described.get(name, "") for name, _ in names]
    first = [cell.strip(" []()") for cell in cells.iloc[0]] if len(cells) else []
    if sum(is_known(spelled(cell)) for cell in first) >= 4:
        cells, units = cells.iloc[1:], first
    headings = [
        f"{heading} [{unit}]" if spelled(unit) and not own else heading
        for heading, (_, own), unit in zip(cells.columns, names, units, strict=True)
    ]
    return cells.set_axis(headings, axis=1)
