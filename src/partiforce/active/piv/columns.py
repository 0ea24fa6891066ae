"""What the columns of a PIV export mean, by the names that PIV programs give them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from partiforce.active.piv.units import is_known, spelled
from partiforce.active.vectors import VectorField, gridded
from partiforce.errors import InputError
from partiforce.numerics.arrays import Array, Mask

# The first pair present is the velocity: beside Vx and Vy, a column V is the speed.
_VELOCITIES = (("vx", "vy"), ("ux", "uy"), ("u", "v"))
_SYNONYMS = {
    r"(?:position|pos)([xy])|([xy])(?:position|pos)": r"\1\2",
    r"velocity([uv])|([uv])velocity": r"\1\2",
    r"velocity([xy])|([xy])velocity": r"v\1\2",
    "flag": "flags",
    "masked": "mask",
    "isvalid": "valid",
    "typevector": "vectortype",
}
_UNWRITTEN = 1e9  # TSI writes 9.99e9 where it has no vector
# Which vectors were measured, by each program's own column. Interpolated ones are not data.
_MEASURED: dict[str, Callable[[Array], Mask]] = {
    "mask": lambda values: values == 0,  # OpenPIV
    # OpenPIV. Other programs keep bit fields of their own under this name, which say nothing here.
    "flags": lambda values: (values == 0) | (values > 15).any(),
    "chc": lambda values: values > 0,  # TSI
    "vectortype": lambda values: np.isin(values, (1, 3)),  # PIVlab: first or second peak
    "valid": lambda values: values > 0,  # DaVis
}


def name_and_unit(heading: str) -> tuple[str, str]:
    """`X mm`, `x [mm]` and `x_mm` all give x and mm."""
    name, unit = heading.strip(" \t\"'#%"), ""
    if bracketed := re.fullmatch(r"(.*?)[\[(](.*)[\])]", name):
        name, unit = bracketed[1], spelled(bracketed[2])
    elif (suffixed := re.fullmatch(r"(\w+?)[\s_/]+(.+)", name)) and is_known(spelled(suffixed[2])):
        name, unit = suffixed[1], spelled(suffixed[2])
    name = re.sub(r"[\s_-]", "", name).lower()
    for pattern, replacement in _SYNONYMS.items():
        name = re.sub(f"^(?:{pattern})$", replacement, name)
    return name, unit


def vector_columns(headings: Sequence[str]) -> list[str]:
    """The names of the position's and the velocity's columns; none unless all four are there."""
    names = {name_and_unit(heading)[0] for heading in headings}
    complete = (["x", "y", u, v] for u, v in _VELOCITIES if {"x", "y", u, v} <= names)
    return next(complete, [])


def frames_of(headings: Sequence[str], column: Callable[[int], Array]) -> list[VectorField]:
    """One field, or one for each value of a column `frame`. `column` gives a column's numbers."""
    names, units = zip(*map(name_and_unit, headings), strict=True)
    if not (wanted := vector_columns(headings)):
        raise InputError(f"the columns x, y, u and v are not all among {', '.join(headings)}")
    flags = [name for name in _MEASURED if name in names]
    for name in (*wanted, *flags):
        if names.count(name) > 1:
            raise InputError(f"column {name} appears twice")
    x_unit, y_unit, u_unit, v_unit = (units[names.index(name)] for name in wanted)
    if x_unit != y_unit or u_unit != v_unit:
        raise InputError("x and y must share one unit, and u and v another")

    x, y, u, v = (column(names.index(name)) for name in wanted)
    # Several programs write a masked vector as zero, and mark it in no other way.
    measured = ((u != 0) | (v != 0)) & (np.hypot(u, v) < _UNWRITTEN)
    for name in flags:
        measured &= _MEASURED[name](column(names.index(name)))
    for position in (n for n, name in enumerate(names) if not name and n >= len(wanted)):
        measured &= _unnamed_flag(column, position, measured)
    u = np.where(measured, u, np.nan)

    frame = column(names.index("frame")) if "frame" in names else np.zeros(len(x))
    if np.isnan(frame).any():
        raise InputError("column frame has an empty cell")
    fields = (gridded(*(each[frame == n] for each in (x, y, u, v))) for n in np.unique(frame))
    return [replace(field, length_unit=x_unit, velocity_unit=u_unit) for field in fields]


def _unnamed_flag(column: Callable[[int], Array], position: int, measured: Mask) -> Mask:
    """A column without a name is a flag if it holds only 0 to 3. OpenPIV marks good vectors 0
    and PIVlab 1, so the commoner of the two is taken as good."""
    values = column(position)
    if not np.isin(values, range(4)).all():
        return measured
    zeros, ones = (np.sum(values[measured] == code) for code in (0, 1))
    return (
        _MEASURED["flags" if zeros >= ones else "vectortype"](values) if zeros + ones else measured
    )
