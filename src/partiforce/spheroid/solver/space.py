"""Continuous polynomials on a mesh: from coefficients to quadrature points, and back.

Values at the points are arrays whose last two axes are the points of a cell, and the cells. They
are in single precision, which is far finer than any mesh and twice as fast.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from partiforce.numerics.arrays import Array, Indices, Mask
from partiforce.spheroid.solver.elements import MAX_ORDER, Element, nudged, slopes
from partiforce.spheroid.solver.mesh import Mesh

Values = NDArray[np.float32]


class Numbering:
    """The coefficients of a scalar, by rising degree: each order's come before the next's."""

    def __init__(self, mesh: Mesh) -> None:
        self.mesh = mesh
        # The sum of its vertices' random tags names an edge, a face or a cell.
        tags = np.random.default_rng(0).integers(2**52, size=len(mesh.points))
        keys = [
            (element.degrees << 56) + tags[cells] @ element.owners + element.labels
            for element, cells in mesh.cells.items()
        ]
        distinct = np.unique(np.concatenate([own.ravel() for own in keys]))
        self.counts = np.searchsorted(distinct >> 56, np.arange(MAX_ORDER + 1), side="right")
        self.numbers = {
            element: np.searchsorted(distinct, own).T
            for element, own in zip(mesh.cells, keys, strict=True)
        }

    def within(self, vertices: Mask) -> Mask:
        """The coefficients whose edge, face or cell has only these vertices."""
        found = np.zeros(self.counts[-1], dtype=bool)
        for element, cells in self.mesh.cells.items():
            found[self.numbers[element]] = (~vertices[cells] @ element.owners == 0).T
        return found


class Cells:
    """All the cells of one kind, with the modes of one order at their quadrature points."""

    def __init__(self, numbering: Numbering, element: Element, order: int) -> None:
        self.element, self.order = element, order
        self.numbers = numbering.numbers[element][: element.count(order)]
        points, weights = element.rule(2 * order)
        modes, places = element.values(nudged(points), order), numbering.mesh.places
        self.modes: Values = modes[0].real.astype(np.float32)
        self._slopes = slopes(modes).astype(np.float32).reshape(-1, len(self.numbers))

        mapped = places(element, nudged(points))
        self.places = mapped[:, 0].real
        tangents = slopes(mapped).swapaxes(0, 1)
        normals = np.cross(tangents[[1, 2, 0]], tangents[[2, 0, 1]], axis=1)
        determinant = (tangents[0] * normals[0]).sum(axis=0)
        self._inverse = np.ascontiguousarray(normals / determinant, dtype=np.float32)
        self.weights: Values = (weights[:, None] * abs(determinant)).astype(np.float32)

        smooth = element.values(points, max(order - 2, 1))
        gram = smooth.T * weights @ smooth
        rough = np.eye(len(points)) - smooth @ np.linalg.solve(gram, smooth.T * weights)
        self.roughness: Values = rough.astype(np.float32)  # leaves a gradient's highest degree

    def values(self, coefficients: Values, order: int) -> Values:
        count = self.element.count(order)
        return self.modes[:, :count] @ coefficients.take(self.numbers[:count], axis=-1)

    def gradients(self, vectors: Values) -> Values:
        """∂wᵢ/∂xⱼ at [i, j]."""
        along = (self._slopes @ vectors.take(self.numbers, axis=-1)).reshape(self._inverse.shape)
        found: Values = np.einsum("irqe,rjqe->ijqe", along, self._inverse)
        return found

    def tested(self, source: Values, order: int) -> Values:
        """∫ source · v on each cell, for each mode v up to that order."""
        return self.modes.T[: self.element.count(order)] @ (source * self.weights)

    def tested_by_gradients(self, flux: Values) -> Values:
        """∫ flux : ∇v likewise."""
        along: Values = np.einsum("ijqe,rjqe->irqe", flux, self._inverse)
        along *= self.weights
        return self._slopes.T @ along.reshape(3, len(self._slopes), -1)

    def summed(self, parts: Values, size: int) -> Array:
        """For each coefficient, the sum of its cells' parts."""
        return np.asarray(np.bincount(self.numbers[: len(parts)].ravel(), parts.ravel(), size))

    @cached_property
    def mode_gradients(self) -> Values:
        """By axis, cell, point and mode: the layout of the matrices' products."""
        by_point = self._slopes.reshape(3, len(self.modes), -1).swapaxes(0, 1)
        found: Values = np.ascontiguousarray(self._inverse.transpose(1, 2, 3, 0)) @ by_point
        return found.swapaxes(1, 2)

    @cached_property
    def stiffness(self) -> Values:
        """Each cell's matrix of ∫ ∇v · ∇w."""
        x, y, z = (self.products(own, own) for own in self.mode_gradients)
        return x + y + z

    def products(self, tests: Values, trials: Values) -> Values:
        """Each cell's matrix of ∫ test · trial."""
        weighted = tests * self.weights.T[..., None]
        return weighted.swapaxes(-1, -2) @ trials

    def masses(self, factor: Values | float, order: int) -> Values:
        """Each cell's matrix of ∫ factor · v · w, for the modes up to that order."""
        modes = self.modes[:, : self.element.count(order)]
        pairs = (modes[:, :, None] * modes[:, None]).reshape(len(modes), -1)
        return (factor * self.weights).T @ pairs


class Pattern:
    """Sparse matrices that are sums of the cells' own. A negative row or column is left out."""

    def __init__(self, rows: Sequence[Indices], columns: Sequence[Indices]) -> None:
        """For each kind of cell, the numbers by mode and cell."""
        height, width = (max(own.max() for own in side) + 1 for side in (rows, columns))
        left_out = height * width
        keys = [
            np.where(down < 0, left_out, down * width).T[:, :, None]
            + np.where(across < 0, left_out, across).T[:, None]
            for down, across in zip(rows, columns, strict=True)
        ]
        flat = np.concatenate([own.ravel() for own in keys])
        kept = np.flatnonzero(flat < left_out)
        # One sort of plain integers is several times quicker than `np.unique`.
        bits = len(flat).bit_length()
        ordered = np.sort((flat[kept] << bits) + kept)
        places, sources = ordered >> bits, ordered & (1 << bits) - 1
        firsts = np.flatnonzero(np.r_[True, places[1:] != places[:-1], True])
        distinct, ones = places[firsts[:-1]], np.ones(len(kept), dtype=np.float32)
        self._sum = _compressed(ones, sources, firsts, len(flat))
        starts = np.searchsorted(distinct, np.arange(height + 1) * width)
        self._empty = _compressed(ones[: len(distinct)], distinct % width, starts, width)
        self.size = len(distinct)

    def holding(self, entries: NDArray[Any]) -> csr_array:
        return csr_array((entries, self._empty.indices, self._empty.indptr), self._empty.shape)

    def matrix(self, matrices: Sequence[Values]) -> csr_array:
        return self.holding(self._sum @ np.concatenate([own.ravel() for own in matrices]))


def _compressed(entries: Values, columns: Indices, starts: Indices, width: int) -> csr_array:
    shape = len(starts) - 1, width
    return csr_array((entries, columns.astype(np.int32), starts.astype(np.int32)), shape)
