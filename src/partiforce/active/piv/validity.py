"""Which vectors were measured, and which only stand in for a masked, rejected or filled one."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from partiforce.active.fit.noise import deviations, last_digit
from partiforce.active.vectors import Complex
from partiforce.errors import InputError
from partiforce.numerics.arrays import Array, Mask

# The codes of measured vectors, in columns whose names settle them.
_MEASURED = {
    "invalid": (0,),  # PIVlab's isNaN
    "masked": (0,),
    "vectortype": (1, 3),  # PIVlab: the first or the second correlation peak
    "chc": (1, 2, 3),  # TSI and DaVis: which peak; higher codes mark vectors that were filled in
}
# OpenPIV and Dantec mark good vectors 0 in these, and many people's own scripts 1.
_DOUBTFUL = ("mask", "flags", "status", "")
FLAGS = ("valid", *_MEASURED, *_DOUBTFUL)
_OPENPIV = {"flags", "mask"}
_MAX_FLAG = 15
_MOST, _NEARLY_ALL = 2 / 3, 0.9
_WILDER = 2.0  # in the median distance from the neighbours' median
_SCATTERED = 0.5  # of the unlike neighbours that a random mask would have
_MAX_SIDE = 256  # of the sample of nodes that is judged
_NEAR_ZERO = 3.5  # units of the last digit
# A frame's velocity, and a column's values on the same grid.
OnGrid = Callable[[Array], tuple[Complex, Array]]


@dataclass(frozen=True)
class Flag:
    """The codes of the good vectors in one column, and why those."""

    good: Sequence[float]
    reason: str = ""

    def __str__(self) -> str:
        codes = " or ".join(f"{code:g}" for code in self.good)
        return f"{codes} ({self.reason})" if self.reason else codes


def named_flag(name: str, codes: Array, columns: Collection[str]) -> Flag | None:
    """The flag, if the names of its column and of the file's others settle it."""
    if name == "valid":  # DaVis's isValid
        return Flag(np.unique(codes[codes > 0]).tolist() or [1])
    if name in _MEASURED:
        return Flag(_MEASURED[name])
    if name in _OPENPIV and _OPENPIV.issubset(columns):
        return Flag([0], "as OpenPIV writes it")
    return None


def is_flag(name: str, codes: Array) -> bool:
    """Whether a column of a doubtful name, or of none, holds what a flag would."""
    if not name:
        return bool(np.isin(codes, range(4)).all() and np.ptp(codes))
    # Some programs keep a bit field of their own under the name `flag`.
    return name != "flags" or codes.max() <= _MAX_FLAG


def settled_flag(name: str, key: str, codes: Array, has_data: Mask, on_grid: OnGrid) -> Flag:
    """Whether 0 or 1 marks the good vectors, by the data. It takes more to go against the custom.

    `key` names the column to `--valid`.
    """
    present = np.unique(codes[codes != 0]).tolist()
    ones = present if name == "mask" else [n for n in present if n == 1 or (n == 3 and not name)]
    sides = np.select([has_data & (codes == 0), has_data & np.isin(codes, ones)], [0, 1], np.nan)
    share = np.sum(sides == 1) / max(np.isfinite(sides).sum(), 1)
    if share in (0, 1):
        return Flag(ones, "no vector marked 0 has a value") if share else Flag([0])
    if 1 - share >= _MOST or share >= (_NEARLY_ALL if name else _MOST):
        return Flag(ones if share > 0.5 else [0], "those are most of the vectors")
    wild = _wild_side(*on_grid(sides))
    # Vectors that were filled in are smoother than measured ones, but are never most of them.
    if wild == 1 or (wild == 0 and share >= _MOST):
        return Flag([0] if wild else ones, "the others stand out from their neighbours")
    listed = ",".join(f"{code:g}" for code in ones[:_MAX_FLAG])
    raise InputError(
        f"column {key} is {listed} for {share:.0%} of the vectors, and the data do not tell if "
        f"those are the good ones; give --valid {key}={listed} if they are, or else "
        f"--valid {key}=0"
    )


def _wild_side(velocity: Complex, sides: Array) -> int | None:
    """The side whose vectors are strewn among the other's, and differ from them, as outliers do."""
    pairs = np.concatenate([np.diff(sides, axis=axis).ravel() for axis in (0, 1)])
    pairs = pairs[np.isfinite(pairs)]
    if not pairs.any():
        return None
    share = np.nanmean(sides)
    if np.mean(pairs != 0) < _SCATTERED * 2 * share * (1 - share):
        return None
    down, across = (slice(None, None, 1 + size // _MAX_SIDE) for size in sides.shape)
    own = deviations(velocity, (down, across))[0][..., 4]
    sizes = [np.median(own[sides[down, across] == side]) for side in (0, 1)]
    return int(np.argmax(sizes)) if max(sizes) > _WILDER * min(sizes) else None


def placeholders(velocity: Complex) -> Mask:
    """Which zero vectors stand for missing ones, as several programs write them.

    A slow flow that was rounded to zero differs in that the vectors around it are nearly zero too.
    """
    zeros, known = velocity == 0, np.isfinite(velocity)
    if not zeros.any() or zeros[known].all():
        return np.asarray(zeros)
    sizes = np.maximum(np.abs(velocity.real), np.abs(velocity.imag))
    patches, count = ndimage.label(zeros, np.ones((3, 3)))
    shores = np.where(known & ~zeros, ndimage.maximum_filter(patches, 3), 0).ravel()
    slow, whole = (
        np.bincount(shores, weights, count + 1)
        for weights in (sizes.ravel() < _NEAR_ZERO * last_digit(velocity), None)
    )
    return np.asarray(zeros & (slow <= whole / 2)[patches])
