"""Force histories, from either line of OpenFOAM and across restarts."""

import re
from collections.abc import Callable
from pathlib import Path

import numpy as np

from partiforce.numerics.arrays import Array

_Columns = Callable[[str, Array], Array]


class HistoryError(ValueError):
    """The run left no usable history."""


def read_loads(case: Path) -> Array:
    """Rows of time, total force and, where it was logged, total moment."""
    folder = case / "postProcessing/forces"
    if any(folder.glob("*/forces*.dat")):  # openfoam.org: both in one file, part by part
        return _merge(folder, "forces", _sum_of_parts)
    force, moment = (_merge(folder, name, _totals) for name in ("force", "moment"))
    return join(force, moment)


def read_integral(case: Path, name: str) -> Array:
    """Rows of time and value, from the surfaceFieldValue function object of this name."""
    return _merge(case / "postProcessing" / name, "surfaceFieldValue", lambda _, rows: rows[:, :2])


def join(one: Array, other: Array) -> Array:
    """The columns of two histories, at the times that they share."""
    _, here, there = np.intersect1d(one[:, 0], other[:, 0], return_indices=True)
    return np.hstack([one[here], other[there, 1:]])


def settled(history: Array, window: float) -> tuple[Array, Array]:
    """The last values, and their range over the last `window` of time."""
    recent = history[history[:, 0] >= history[-1, 0] - window, 1:]
    if len(recent) < 2 or not np.isfinite(recent).all():
        raise HistoryError("the force history is too short, or not finite")
    return recent[-1], np.ptp(recent, axis=0)


def _totals(header: str, rows: Array) -> Array:
    names = re.sub(r"[#()]", " ", header).split()
    if "total_x" not in names:
        raise HistoryError(f"no total_x in the header {header!r}")
    return rows[:, [0, *(names.index(f"total_{axis}") for axis in "xyz")]]


def _sum_of_parts(header: str, rows: Array) -> Array:
    """The header reads forces(pressure viscous [porous]) [moments(...)] [localForces(...) ...]."""
    groups = re.findall(r"\b(?:forces|moments)\(([^)]*)\)", header)
    if not groups:
        raise HistoryError(f"no forces in the header {header!r}")
    parts = len(groups[0].split())
    vectors = rows[:, 1 : 1 + 3 * parts * len(groups)].reshape(len(rows), len(groups), parts, 3)
    return np.column_stack([rows[:, 0], vectors.sum(axis=2).reshape(len(rows), -1)])


def _merge(folder: Path, stem: str, columns: _Columns) -> Array:
    """A restart writes in a new folder, or beside the old file. It replaces all from its start."""
    paths = [*folder.glob(f"*/{stem}.dat"), *folder.glob(f"*/{stem}_*.dat")]
    merged = None
    for path in sorted(paths, key=lambda path: (float(path.parent.name), len(path.name), path)):
        # What follows the last line end was cut short.
        lines = path.read_text(encoding="utf-8").split("\n")[:-1]
        headers = [line for line in lines if line.startswith("#")]
        data = [re.sub(r"[()]", " ", line) for line in lines if line and line not in headers]
        if headers and data:
            try:
                rows = columns(headers[-1], np.loadtxt(data, ndmin=2))
            except ValueError as error:
                raise HistoryError(f"{path}: {error}") from error
            merged = (
                rows if merged is None else np.vstack([merged[merged[:, 0] < rows[0, 0]], rows])
            )
    if merged is None:
        raise HistoryError(f"there is no history in {folder}")
    return merged
