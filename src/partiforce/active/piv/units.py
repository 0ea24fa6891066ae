"""The units that PIV files name, and the way from them to SI."""

import re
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


def conversion(length: str, velocity: str, scale: float | None, dt: float | None) -> Conversion:
    """To SI where the units, `scale` and `dt` allow; else pixels, or unnamed units, stay."""
    if bool(length) != bool(velocity):
        raise InputError("the header must give units for both position and velocity, or neither")
    if length and not (length in _METRES and is_known(velocity)):
        raise InputError(
            f"the units {length!r} and {velocity!r} are not understood; lengths are "
            f"{', '.join(_METRES)}, and times are {', '.join(_SECONDS)}"
        )
    moved, _, time = velocity.partition("/")
    time = time or "frame"
    metres, seconds = [_METRES.get(length), _METRES.get(moved)], _SECONDS[time]
    if metres == [None, None] and scale is None and dt is None:
        return Conversion(1.0, 1.0, f"pixel and {time}" if length else "as in the file")

    units = f"the file is in {length} and {velocity}" if length else "the file names no units"
    for option, value, needed in (("scale", scale, None in metres), ("dt", dt, seconds is None)):
        if needed and value is None:
            raise InputError(f"{units}, so results in SI need --{option}")
        if value is not None and not needed:
            raise InputError(f"{units}, so --{option} does not apply")
    position, displacement = (size or scale or 1.0 for size in metres)
    return Conversion(position, displacement / (seconds or dt or 1.0), "SI")
