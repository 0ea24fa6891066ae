"""Tensor-product B-splines on a rectangle."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.interpolate import BSpline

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

    def splines(self, degree: int, ends: Ends = "free") -> "BSpline[np.float64]":
        """The smoothest splines of this degree, as one function with a component for each."""
        knots = np.pad(self.breaks, degree, mode="edge")
        mix = np.eye(len(knots) - degree - 1)
        if ends == "flat":
            mix[0, 1] = mix[-1, -2] = 1
        return BSpline(knots, mix if ends == "free" else mix[:, 1:-1], degree)

    def tabulate(self, splines: "BSpline[np.float64]") -> Array:
        """The splines at the points, indexed by derivative (up to second), point and spline."""
        return np.stack([splines(self.points, nu=order) for order in range(3)])


class Space:
    """Splines of one degree, and some of their derivatives, on a grid of points."""

    def __init__(
        self, axes: tuple[Axis, Axis], degree: int, orders: Orders, second_ends: Ends = "free"
    ) -> None:
        self.second_splines = axes[1].splines(degree, second_ends)
        self.first = axes[0].tabulate(axes[0].splines(degree))
        self.second = axes[1].tabulate(self.second_splines)
        self.orders = orders
        self.shape = (self.first.shape[2], self.second.shape[2])

    def sample(self, coefficients: Array) -> Array:
        """Each derivative at the points, along a new leading axis."""
        across = {j: coefficients @ self.second[j].T for j in {j for _, j in self.orders}}
        return np.stack([self.first[i] @ across[j] for i, j in self.orders])

    def test(self, loads: Array) -> Array:
        """The transpose of `sample`: the sum of the loads against each spline's derivatives."""
        total = np.zeros(self.shape)
        for (i, j), load in zip(self.orders, loads, strict=True):
            total += self.first[i].T @ load @ self.second[j]
        return total

    def fit(self, values: Array) -> Array:
        """The coefficients of the spline nearest to these values at the points."""
        return np.asarray(np.linalg.pinv(self.first[0]) @ values @ np.linalg.pinv(self.second[0]).T)
