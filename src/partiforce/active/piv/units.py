"""The units that PIV files name, and the way from them to SI."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from partiforce.errors import InputError

# None stands for a size that only the user knows.
_METRES = {"m": 1.0, "cm": 1e-2, "mm": 1e-3, "um": 1e-6, "nm": 1e-9, "pixel": None}
_SECONDS = {"min": 60.0, "s": 1.0, "ms": 1e-3, "us": 1e-6, "frame": None}
_SPELLINGS = {
    "[µμ]": "u",
    r"[\s·*]+(\w+?)\^?(-1|⁻¹)$": r"/\1",
    r"\s*(/|_per_|_| per )\s*": "/",
    r"\b(pixels|pix|px)\b": "pixel",
    r"\bmicrons?\b": "um",
    r"\bsec\b": "s",
    r"\b(dt|deltat)\b": "frame",
    "^-$": "",
}


@dataclass(frozen=True)
class Conversion:
    length: float  # multiplies the file's positions
    speed: float  # and its velocities
    name: str


def spelled(unit: str) -> str:
    """The unit as this module writes it."""
    unit = unit.strip().lower()
    for pattern, replacement in _SPELLINGS.items():
        unit = re.sub(pattern, replacement, unit)
    return unit


def is_known(unit: str) -> bool:
    length, _, time = unit.partition("/")
    return length in _METRES and (time or "frame") in _SECONDS


def named_units(own: tuple[str, str], given: Sequence[str] | None) -> tuple[str, str]:
    """The units of position and velocity: the file's own, with `given` for those that it lacks."""
    if not given:
        return own
    length, velocity = map(spelled, given)
    if any(
        is_known(a) and _in_full(a) != _in_full(b)
        for a, b in zip(own, (length, velocity), strict=True)
    ):
        named = " and ".join(filter(None, own))
        raise InputError(f"the file is in {named}, which --units {length} {velocity} contradicts")
    return length, velocity


def check_units(length: str, velocity: str) -> None:
    if not (length in _METRES and is_known(velocity)):
        raise InputError(
            f"the units {length!r} and {velocity!r} are not understood; --units takes a length "
            f"({', '.join(_METRES)}), and a length per time ({', '.join(_SECONDS)})"
        )


def conversion(length: str, velocity: str, scale: float | None, dt: float | None) -> Conversion:
    """To SI where the units, `scale` and `dt` allow; else pixels, or unnamed units, stay."""
    if bool(length) != bool(velocity):
        raise InputError("the file names the unit of only position or velocity; give --units")
    if not length:
        if scale is None and dt is None:
            return Conversion(1.0, 1.0, "as in the file")
        # OpenPIV, for one, may have divided by the time already, and does not say so.
        raise InputError(
            "the file names no units, so add them: --units px px/frame with --scale and --dt if "
            "u and v are displacements, or --units px px/s with --scale alone if they are "
            "already divided by the time"
        )
    check_units(length, velocity)
    moved, time = _in_full(velocity).split("/")
    metres, seconds = [_METRES[length], _METRES[moved]], _SECONDS[time]
    if metres == [None, None] and scale is None and dt is None:
        return Conversion(1.0, 1.0, f"pixel and {time}")

    units = f"the file is in {length} and {velocity}"
    for option, value, needed in (("scale", scale, None in metres), ("dt", dt, seconds is None)):
        if needed and value is None:
            raise InputError(f"{units}, so results in SI need --{option}")
        if value is not None and not needed:
            harm = ": it would divide by the time twice" * (option == "dt")
            raise InputError(f"{units}, so --{option} does not apply{harm}")
    position, displacement = (size or scale or 1.0 for size in metres)
    return Conversion(position, displacement / (seconds or dt or 1.0), "SI")


def _in_full(unit: str) -> str:
    """A velocity in a unit of length is a displacement between the two images."""
    return unit if "/" in unit else f"{unit}/frame"
