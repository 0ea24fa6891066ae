"""Which columns of a PIV export hold the vectors, by the names that PIV programs give them."""

import re
from collections.abc import Sequence
from itertools import product

import numpy as np

from partiforce.active.piv.units import is_known, spelled
from partiforce.errors import InputError
from partiforce.numerics.arrays import Array

_POSITIONS = (("x", "y"),)
_VELOCITIES = (("u", "v"), ("vx", "vy"), ("ux", "uy"))
_SYNONYMS = {
    r"(?:position|pos)([xy])|([xy])(?:position|pos)": r"\1\2",
    r"velocity([uv])|([uv])velocity": r"\1\2",
    r"velocity([xy])|([xy])velocity": r"v\1\2",
    "([uv])(?:original|filtered)": r"\1",
    "flag": "flags",
    "ismasked": "masked",
    "(?:is)?(?:valid|good|enabled)": "valid",
    "(?:is)?(?:nan|invalid|outlier|spurious|rejected|interpolated)": "invalid",
    "typevector(?:original|filtered)?": "vectortype",
}
_ASK = "name x, y, u and v with --columns"
_FLAT = 1e-3  # of a column's range


def name_and_unit(heading: str) -> tuple[str, str]:
    """`X mm`, `x [mm]`, `x_mm` and Dantec's `X (mm)[mm]` all give x and mm."""
    name, unit = heading.strip(" \t\"'#%?"), ""
    if bracketed := re.fullmatch(r"(.*?)(?:\[([^\[]*)\]|\(([^(]*)\))", name):
        name, unit = bracketed[1].strip(), spelled(bracketed[2] or bracketed[3] or "")
    suffixed = re.fullmatch(r"(.+?)[\s_/(]+([^()]+)\)?", name)
    if suffixed and is_known(spelled(suffixed[2])):
        name, unit = suffixed[1], unit or spelled(suffixed[2])
    name = re.sub(r"[\s_-]", "", name).lower()
    for pattern, replacement in _SYNONYMS.items():
        name = re.sub(f"^(?:{pattern})$", replacement, name)
    return name, unit


def names_vectors(headings: Sequence[str]) -> bool:
    names = {name_and_unit(heading)[0] for heading in headings}
    return any({"x", "y", *pair} <= names for pair in _VELOCITIES)


def label(headings: Sequence[str], position: int) -> str:
    return headings[position].strip() or f"column {position + 1}"


def find_column(headings: Sequence[str], wanted: str) -> int:
    """The position of a column that the user gives by its heading, or by its number from 1."""
    for found in (
        [at for at, heading in enumerate(headings) if heading.strip() == wanted],
        [at for at in range(len(headings)) if str(at + 1) == wanted],
        [at for at, each in enumerate(headings) if each and _name(each) == _name(wanted)],
    ):
        if len(found) == 1:
            return found[0]
    raise InputError(f"{wanted!r} is not exactly one of the columns: {_listed(headings)}")


def named_vectors(headings: Sequence[str]) -> list[int]:
    """The positions of x, y, u and v."""
    if not names_vectors(headings):
        raise InputError(f"x, y, u and v are not all among {_listed(headings)}; {_ASK}")
    return [
        *_best_pair(headings, _POSITIONS, "position"),
        *_best_pair(headings, _VELOCITIES, "velocity"),
    ]


def unnamed_vectors(values: Sequence[Array]) -> list[int]:
    """The positions of x, y, u and v without a header: the first four, unless the third is z."""
    if len(values) == 4 or np.isin(values[4], range(4)).all():
        return [0, 1, 2, 3]
    known = np.isfinite(values[:3]).all(axis=0)
    x, y, third = (column[known] for column in values[:3])
    if len(np.unique(third)) == 1:
        return [0, 1, 3, 4]
    if known.any():
        plane = np.column_stack([np.ones(len(x)), x - x.mean(), y - y.mean()])
        if np.ptp(third - plane @ np.linalg.lstsq(plane, third)[0]) < _FLAT * np.ptp(third):
            raise InputError(
                f"there is no header, and column 3 looks more like a position than u; {_ASK}, "
                "as in --columns 1 2 4 5"
            )
    return [0, 1, 2, 3]


def _best_pair(
    headings: Sequence[str], pairs: Sequence[tuple[str, str]], meaning: str
) -> tuple[int, ...]:
    """Of several, that in physical units, or else in pixels. Beside u and v, V is the speed."""
    names, units = zip(*map(name_and_unit, headings), strict=True)

    def rank(first: int, second: int) -> tuple[bool, ...]:
        unit = units[first]
        is_same_case = headings[first][0].isupper() == headings[second][0].isupper()
        is_physical = is_known(unit) and "pixel" not in unit
        return unit == units[second], is_physical, is_known(unit), not unit, is_same_case

    ranks = {
        found: rank(*found)
        for pair in pairs
        for found in product(*([at for at, n in enumerate(names) if n == one] for one in pair))
    }
    highest = max(ranks.values())
    best, *rivals = (found for found in ranks if ranks[found] == highest)
    if rivals:
        one, other = (" and ".join(repr(headings[at]) for at in two) for two in (best, rivals[0]))
        raise InputError(f"the {meaning} may be {one}, or {other}; {_ASK}")
    return best


def _name(heading: str) -> str:
    return name_and_unit(heading)[0]


def _listed(headings: Sequence[str]) -> str:
    return ", ".join(heading.strip() or str(at + 1) for at, heading in enumerate(headings))
