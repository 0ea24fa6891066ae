"""Tensor-product B-splines on a rectangle."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from partiforce.numerics.arrays import Array

Orders = tuple[tuple[int, int], ...]  # of derivatives, along the first and the second axis
UP_TO_FIRST: Orders = ((0, 0), (1, 0), (0, 1))
UP_TO_SECOND: Orders = (*UP_TO_FIRST, (2, 0), (1, 1), (0, 2))

Ends = Literal["free", "flat", "zero"]  # what the splines do at both ends of an axis


@dataclass(frozen=True)
class Axis:
    """The ends of the cells along one axis, and the points at which functions are sampled."""

    breaks: Array
    points: Array
    weights: Array

    @classmethod
    def gauss(cls, breaks: Array, per_cell: int) -> "Axis":
        nodes, weights = np.polynomial.legendre.leggauss(per_cell)
        half = np.diff(breaks)[:, None] / 2
        points = breaks[:-1, None] + half * (1 + nodes)
        return cls(breaks, points.ravel(), (half * weights).ravel())

    @property
    def centres(self) -> Array:
        return (self.breaks[1:] + self.breaks[:-1]) / 2

    @property
    def cell_sizes(self) -> Array:
        """The size of the cell about each point, varying smoothly between cells."""
        return np.interp(self.points, self.centres, np.diff(self.breaks))


@dataclass(frozen=True)
class Splines:
    """The smoothest splines of this degree between these breaks.

    SciPy has them too, but loading them takes as long as solving a case.
    """

    breaks: Array
    degree: int
    ends: Ends = "free"

    def __call__(self, points: Array, order: int = 0) -> Array:
        """That derivative, indexed by point and spline (de Boor 1972)."""
        knots, x = np.pad(self.breaks, self.degree, mode="edge"), points[:, None]
        cells = self.breaks[1:-1].searchsorted(points, side="right")
        values = np.eye(len(knots) - 1)[self.degree + cells]
        for degree in range(1, self.degree + 1):
            starts, spans = knots[:-degree], knots[degree:] - knots[:-degree]
            values = values / np.where(spans > 0, spans, np.inf)
            if degree > self.degree - order:
                values = -degree * np.diff(values, axis=1)
            else:
                values = ((x - starts) * values)[:, :-1] + ((knots[degree:] - x) * values)[:, 1:]
        if self.ends == "flat":
            values[:, [1, -2]] += values[:, [0, -1]]
        return values if self.ends == "free" else values[:, 1:-1]


class Space:
    """Splines of one degree, and some of their derivatives, on a grid of points."""

    def __init__(
        self, axes: tuple[Axis, Axis], degree: int, orders: Orders, second_ends: Ends = "free"
    ) -> None:
        self.axes = axes
        self.splines = Splines(axes[0].breaks, degree), Splines(axes[1].breaks, degree, second_ends)
        # Indexed by derivative (up to second), point and spline.
        self.first, self.second = (
            np.stack([splines(axis.points, order) for order in range(3)])
            for splines, axis in zip(self.splines, axes, strict=True)
        )
        self.orders = orders
        self.shape = (self.first.shape[2], self.second.shape[2])

    def sample(self, coefficients: Array) -> Array:
        """Each derivative at the points, along a new leading axis."""
        across = {j: coefficients @ self.second[j].T for j in {j for _, j in self.orders}}
        samples = np.empty((len(self.orders), self.first.shape[1], self.second.shape[1]))
        for (i, j), sample in zip(self.orders, samples, strict=True):
            np.matmul(self.first[i], across[j], out=sample)
        return samples

    def test(self, loads: Array) -> Array:
        """The transpose of `sample`: the sum of the loads against each spline's derivatives."""
        total = np.zeros(self.shape)
        for (i, j), load in zip(self.orders, loads, strict=True):
            total += self.first[i].T @ load @ self.second[j]
        return total

    def fit(self, values: Array) -> Array:
        """The coefficients of the spline nearest to these values at the points."""
        return self._inverses[0] @ values @ self._inverses[1].T

    def nearest_to(self, other: "Space", coefficients: Array) -> Array:
        """The coefficients of the spline nearest to one of another mesh."""
        first, second = (
            own(axis.points) for own, axis in zip(other.splines, self.axes, strict=True)
        )
        return self.fit(first @ coefficients @ second.T)

    @cached_property
    def _inverses(self) -> tuple[Array, ...]:
        return tuple(np.asarray(np.linalg.pinv(own[0]), float) for own in (self.first, self.second))
