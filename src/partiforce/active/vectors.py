"""A measured flow: vectors on a regular grid with some of them missing, or scattered."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.ndimage import distance_transform_edt

from partiforce.errors import InputError
from partiforce.numerics.arrays import Array, Indices

# Points and vectors of the plane are complex numbers: x + iy, u + iv.
Complex = NDArray[np.complex128]

MAX_VECTORS = 2048**2
_MAX_JITTER = 0.1  # of a step; files round their coordinates
_FEWEST_SCATTERED, _SPARSE = 16, 0.1  # a grid with a smaller share of its nodes filled is none
_CELL = 1.1  # mean distances between scattered vectors


@dataclass(frozen=True)
class Scatter:
    """Scattered vectors are laid on a grid, each node taking the nearest one in its cell."""

    points: Complex  # where those really are, indexed [y, x]
    other_points: Complex  # the rest
    other_velocity: Complex


@dataclass(frozen=True)
class VectorField:
    x: Array  # ascending, in even steps
    y: Array
    velocity: Complex  # indexed [y, x]; NaN where missing
    length_unit: str = ""
    velocity_unit: str = ""
    scatter: Scatter | None = field(default=None, kw_only=True)

    @cached_property
    def points(self) -> Complex:
        return self.scatter.points if self.scatter else np.asarray(self.x + 1j * self.y[:, None])

    @property
    def steps(self) -> Array:
        """The spacing along each axis of `velocity`."""
        return np.array([self.y[1] - self.y[0], self.x[1] - self.x[0]])

    @property
    def valid(self) -> int:
        others = len(self.scatter.other_points) if self.scatter else 0
        return int(np.isfinite(self.velocity).sum()) + others

    def box(self, centre: complex, reach: float) -> tuple[slice, slice]:
        """The nodes within that distance of the centre along both axes."""
        rows, columns = (
            slice(*np.searchsorted(axis, [middle - reach, middle + reach]))
            for axis, middle in ((self.y, centre.imag), (self.x, centre.real))
        )
        return rows, columns

    def part(self, nodes: tuple[slice, slice], velocity: Complex) -> "VectorField":
        """Those nodes alone, with that velocity."""
        none = np.empty(0, dtype=complex)
        scatter = self.scatter and Scatter(self.points[nodes], none, none)
        return VectorField(self.x[nodes[1]], self.y[nodes[0]], velocity, scatter=scatter)

    def in_units(self, origin: complex, length: float, speed: float = 1.0) -> Self:
        scatter = self.scatter and Scatter(
            (self.points - origin) / length,
            (self.scatter.other_points - origin) / length,
            self.scatter.other_velocity / speed,
        )
        x, y = (self.x - origin.real) / length, (self.y - origin.imag) / length
        return replace(self, x=x, y=y, velocity=self.velocity / speed, scatter=scatter)

    def with_v_reversed(self) -> Self:
        own = self.scatter
        scatter = own and replace(own, other_velocity=own.other_velocity.conj())
        return replace(self, velocity=self.velocity.conj(), scatter=scatter)


def gridded(x: ArrayLike, y: ArrayLike, u: ArrayLike, v: ArrayLike) -> VectorField:
    """Puts vectors, given in any order, on their grid. Nodes that have none are missing.

    Vectors that lie on no grid are scattered. Beside components indexed [y, x], x and y may be the
    grid's axes.
    """
    try:
        x, y, u, v = (np.ma.filled(np.ma.asarray(each, float), np.nan) for each in (x, y, u, v))
        y = y[:, None] if (y.ndim, u.ndim) == (1, 2) else y
        x, y, u, v = (each.ravel() for each in np.broadcast_arrays(x, y, u, v))
    except ValueError as error:
        raise InputError("x, y, u and v must be arrays of numbers, of matching shapes") from error
    if not (placed := np.isfinite(x) & np.isfinite(y)).all():
        raise InputError(f"vector {placed.argmin() + 1} has no position: x or y is not a number")
    velocity = np.full(len(x), np.nan, dtype=complex)
    known = np.isfinite(u) & np.isfinite(v)
    velocity[known] = u[known] + 1j * v[known]
    return _arranged(x, y, velocity)


def _arranged(x: Array, y: Array, velocity: Complex) -> VectorField:
    across, down = _axis(x, "x"), _axis(y, "y")
    nodes = len(across[0]) * len(down[0]) if across and down else np.inf
    # More places than nodes: a stray position made all the others look like one.
    is_off_grid = len(x) < _SPARSE * nodes or (
        len(x) > nodes and len(np.unique(x + 1j * y)) > nodes
    )
    if is_off_grid and len(x) >= _FEWEST_SCATTERED:
        return _scattered(x + 1j * y, velocity)
    if not (across and down):
        raise InputError(
            f"the vectors are not on a regular grid, as {'y' if across else 'x'} has uneven "
            "steps, and are too few to be fitted as scattered ones"
        )
    (xs, columns), (ys, rows) = across, down
    check_size(len(xs) * len(ys))
    if np.bincount(rows * len(xs) + columns).max() > 1:
        raise InputError("two vectors share a position; give one plane and one frame to a file")
    grid = np.full((len(ys), len(xs)), np.nan, dtype=complex)
    grid[rows, columns] = velocity
    return VectorField(xs, ys, grid)


def check_size(nodes: int) -> None:
    if nodes > MAX_VECTORS:
        raise InputError(f"the grid is over the limit of {MAX_VECTORS:,} nodes; crop it")


def filled(values: Complex) -> Complex:
    """The grid with each missing value taken from the nearest known one."""
    nearest = distance_transform_edt(np.isnan(values), return_distances=False, return_indices=True)
    return np.asarray(values[tuple(nearest)])


def _axis(coordinates: Array, name: str) -> tuple[Array, Indices] | None:
    """The grid's nodes along one axis, and the node of each coordinate; None if there is none."""
    values, which = np.unique(coordinates, return_inverse=True)
    if len(values) < 2:
        raise InputError(f"the vectors do not span a plane: {name} must take several values")
    gaps = np.diff(values)
    # The weights pass over the tiny gaps between roundings of one node.
    guess = np.quantile(gaps, 0.25, weights=gaps, method="inverted_cdf")
    nodes = np.append(0, np.cumsum(np.rint(gaps / guess))).astype(np.intp)
    step, first = np.polyfit(nodes, values, 1)
    if np.abs(first + step * nodes - values).max() > _MAX_JITTER * step or nodes[-1] > MAX_VECTORS:
        return None
    return first + step * np.arange(nodes[-1] + 1), nodes[which]


def _scattered(points: Complex, velocity: Complex) -> VectorField:
    check_size(len(points))
    if abs(np.corrcoef(points.real, points.imag)[0, 1]) > 0.9999:
        raise InputError("the vectors do not span a plane: they lie along a line")
    # Quantiles, so that a stray vector does not coarsen the grid.
    sides = np.ptp(np.quantile([points.real, points.imag], [0.01, 0.99], axis=1), axis=0)
    step = _CELL * np.sqrt(sides.prod() / len(points)) or np.ptp(points.real)
    corner = complex(points.real.min(), points.imag.min())
    cells = np.round((points - corner) / step)
    shape = max(int(cells.imag.max()), 1) + 1, max(int(cells.real.max()), 1) + 1
    check_size(shape[0] * shape[1])
    x, y = corner.real + step * np.arange(shape[1]), corner.imag + step * np.arange(shape[0])
    index = (cells.imag * shape[1] + cells.real).astype(np.intp)
    order = np.lexsort((points.imag, points.real, np.abs(points - corner - step * cells)))
    taken = order[np.unique(index[order], return_index=True)[1]]
    places, grid = x + 1j * y[:, None], np.full(shape, np.nan, dtype=complex)
    places.flat[index[taken]], grid.flat[index[taken]] = points[taken], velocity[taken]
    others = np.isfinite(velocity)
    others[taken] = False
    return VectorField(x, y, grid, scatter=Scatter(places, points[others], velocity[others]))
