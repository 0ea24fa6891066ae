"""A measured flow: vectors on a regular grid, some of them missing."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.ndimage import distance_transform_edt

from partiforce.errors import InputError
from partiforce.numerics.arrays import Array, Indices

# Points and vectors of the plane are complex numbers: x + iy, u + iv.
Complex = NDArray[np.complex128]

MAX_VECTORS = 2048**2
_MAX_JITTER = 0.1  # of a step; files round their coordinates


@dataclass(frozen=True)
class VectorField:
    x: Array  # ascending, in even steps
    y: Array
    velocity: Complex  # indexed [y, x]; NaN where missing
    length_unit: str = ""
    velocity_unit: str = ""

    @property
    def points(self) -> Complex:
        return np.asarray(self.x + 1j * self.y[:, None])

    @property
    def steps(self) -> Array:
        """The spacing along each axis of `velocity`."""
        return np.array([self.y[1] - self.y[0], self.x[1] - self.x[0]])


def gridded(x: ArrayLike, y: ArrayLike, u: ArrayLike, v: ArrayLike) -> VectorField:
    """Puts vectors, given in any order, on their grid. Nodes that have none are missing.

    Beside components indexed [y, x], x and y may be the grid's axes.
    """
    try:
        x, y, u, v = (np.ma.filled(np.ma.asarray(each, float), np.nan) for each in (x, y, u, v))
        y = y[:, None] if (y.ndim, u.ndim) == (1, 2) else y
        x, y, u, v = (each.ravel() for each in np.broadcast_arrays(x, y, u, v))
    except ValueError as error:
        raise InputError("x, y, u and v must be arrays of numbers, of matching shapes") from error
    if not (placed := np.isfinite(x) & np.isfinite(y)).all():
        raise InputError(f"vector {placed.argmin() + 1} has no position: x or y is not a number")
    (xs, columns), (ys, rows) = _axis(x, "x"), _axis(y, "y")
    check_size(len(xs) * len(ys))
    if np.bincount(rows * len(xs) + columns).max() > 1:
        raise InputError("two vectors share a position; give one plane and one frame to a file")
    velocity = np.full((len(ys), len(xs)), np.nan, dtype=complex)
    known = np.isfinite(u) & np.isfinite(v)
    velocity[rows[known], columns[known]] = u[known] + 1j * v[known]
    return VectorField(xs, ys, velocity)


def check_size(nodes: int) -> None:
    if nodes > MAX_VECTORS:
        raise InputError(f"the grid is over the limit of {MAX_VECTORS:,} nodes; crop it")


def filled(values: Complex) -> Complex:
    """The grid with each missing value taken from the nearest known one."""
    nearest = distance_transform_edt(np.isnan(values), return_distances=False, return_indices=True)
    return np.asarray(values[tuple(nearest)])


def _axis(coordinates: Array, name: str) -> tuple[Array, Indices]:
    """The grid's nodes along one axis, and the node of each coordinate."""
    values, which = np.unique(coordinates, return_inverse=True)
    if len(values) < 2:
        raise InputError(f"the vectors do not span a plane: {name} must take several values")
    gaps = np.diff(values)
    # The weights pass over the tiny gaps between roundings of one node.
    guess = np.quantile(gaps, 0.25, weights=gaps, method="inverted_cdf")
    nodes = np.append(0, np.cumsum(np.rint(gaps / guess))).astype(np.intp)
    step, first = np.polyfit(nodes, values, 1)
    if np.abs(first + step * nodes - values).max() > _MAX_JITTER * step:
        raise InputError(f"the vectors are not on a regular grid: {name} has uneven steps")
    check_size(nodes[-1])
    return first + step * np.arange(nodes[-1] + 1), nodes[which]
