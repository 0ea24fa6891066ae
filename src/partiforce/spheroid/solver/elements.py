"""Hierarchical polynomials on the reference tetrahedron and prism.

Each mode belongs to a vertex, an edge, a face or the inside, and vanishes on all that do not touch
it. Neighbours agree on what they share if each lists its vertices in rising order. The modes are
sorted by degree, so those of a lower order come first.
"""

from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import combinations, product
from math import factorial, prod
from typing import Any

import numpy as np
from numpy.polynomial.legendre import legval

from partiforce.numerics.arrays import Array, Indices
from partiforce.spheroid.solver.quadrature import simplex_rule

MAX_ORDER = 4
_IMAGINARY_STEP = 1e-30

# On one simplex: some of its vertices, and a Legendre degree for each but the first.
_Factor = tuple[tuple[int, ...], tuple[int, ...]]


@dataclass(frozen=True)
class Element:
    """A product of simplices. A point's coordinates are each one's barycentric but the first."""

    simplices: tuple[int, ...]  # the number of vertices of each

    @cached_property
    def _modes(self) -> list[tuple[_Factor, ...]]:
        return sorted(product(*map(_factors, self.simplices)), key=_degree)

    @cached_property
    def degrees(self) -> Indices:
        return np.array([_degree(mode) for mode in self._modes])

    @cached_property
    def owners(self) -> Indices:
        """For each vertex and mode, 1 if the mode's edge, face or cell has that vertex."""
        found = np.zeros((len(self._modes), *self.simplices), dtype=np.intp)
        for own, mode in zip(found, self._modes, strict=True):
            own[np.ix_(*(vertices for vertices, _ in mode))] = 1
        return found.reshape(len(found), -1).T

    @cached_property
    def labels(self) -> Indices:
        """What tells apart the modes of one edge, face or cell."""
        digits = (sum((degrees for _, degrees in mode), ()) for mode in self._modes)
        return np.array([reduce(lambda a, b: MAX_ORDER * a + b, own, 0) for own in digits])

    def count(self, order: int) -> int:
        return int((self.degrees <= order).sum())

    def rule(self, degree: int) -> tuple[Array, Array]:
        """Quadrature points, as rows, and their weights."""
        rules = [simplex_rule(vertices, degree) for vertices in self.simplices]
        points = [np.concatenate(own) for own in product(*(own[:, 1:] for own, _ in rules))]
        weights = np.array([prod(own) for own in product(*(own for _, own in rules))])
        return np.array(points), weights / prod(factorial(n - 1) for n in self.simplices)

    def values(self, points: Any, order: int) -> Any:
        """A row for each point, and a column for each mode."""
        parts = np.split(points, np.cumsum([n - 1 for n in self.simplices])[:-1], axis=-1)
        weights = [[1 - part.sum(axis=-1), *np.moveaxis(part, -1, 0)] for part in parts]
        modes = self._modes[: self.count(order)]
        return np.stack([prod(map(_value, mode, weights)) for mode in modes], axis=-1)


TETRAHEDRON, PRISM = Element((4,)), Element((2, 3))  # a prism lists its inner triangle first


def nudged(points: Array) -> Any:
    """The points, moved along each axis in turn by an imaginary step."""
    return points + 1j * _IMAGINARY_STEP * np.eye(3)[:, None]


def slopes(at_nudged: Any) -> Array:
    """The derivatives of an analytic function, from its values at `nudged` points."""
    return np.asarray(at_nudged.imag / _IMAGINARY_STEP)


def _factors(vertices: int) -> list[_Factor]:
    return [
        (own, degrees)
        for size in range(1, vertices + 1)
        for own in combinations(range(vertices), size)
        for degrees in product(range(MAX_ORDER), repeat=size - 1)
        if size + sum(degrees) <= MAX_ORDER
    ]


def _degree(mode: tuple[_Factor, ...]) -> int:
    return max(len(vertices) + sum(degrees) for vertices, degrees in mode)


def _value(factor: _Factor, barycentric: list[Any]) -> Any:
    vertices, degrees = factor
    own = [barycentric[vertex] for vertex in vertices]
    found = prod(own)
    for place, degree in enumerate(degrees, 1):
        if degree:
            found = found * legval(place * own[place] - sum(own[:place]), [0] * degree + [1])
    return found
