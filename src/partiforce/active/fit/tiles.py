"""A field's vectors in pieces, over each of which the background and distant swimmers are one
polynomial. A vector then costs the same however many swimmers the field holds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.polynomial.chebyshev import chebpts1
from numpy.polynomial.legendre import legvander

from partiforce.active.kernels.swimmer import Swimmer
from partiforce.active.vectors import Complex
from partiforce.numerics.arrays import Array, Indices, Mask

_PIECE = 4096  # vectors, which fit the processor's cache
_DEGREE = 8  # holds the flow of a swimmer that is not near to 10⁻⁵ of itself
_MARGIN = 0.7  # of a tile's side, within which a swimmer is near it
_SMALLEST_SIDE = 7.0  # radii
_CLEARANCE = 3.0  # of a swimmer's extents, beyond which a Gaussian's core has faded


@dataclass(frozen=True)
class Background:
    """A polynomial flow over a rectangle."""

    degree: int
    span: Array  # the half-width and half-height
    middle: complex = 0j

    @property
    def none(self) -> Complex:
        return np.zeros((self.degree + 1) * (self.degree + 2) // 2, dtype=complex)

    def basis(self, points: Complex) -> Array:
        """A row for each product of Legendre polynomials."""
        offsets, degree = points - self.middle, self.degree
        along_x = legvander(offsets.real / self.span[0], degree).T
        along_y = legvander(offsets.imag / self.span[1], degree).T
        orders = [(i, j) for i in range(degree + 1) for j in range(degree + 1 - i)]
        return np.array([along_x[i] * along_y[j] for i, j in orders])


@dataclass(frozen=True)
class Piece:
    tile: int
    vectors: Indices | slice
    points: Complex
    basis: Array  # the tile's polynomials at those points


class Tiles:
    """About `count` tiles. With 1, every swimmer is near, and the polynomial is the background."""

    def __init__(self, points: Complex, background: Background, count: int) -> None:
        self.is_whole, span = count == 1, background.span
        if self.is_whole:
            cuts = [slice(start, start + _PIECE) for start in range(0, len(points), _PIECE)]
            self.pieces = [Piece(0, c, points[c], background.basis(points[c])) for c in cuts]
            self.background = np.eye(len(background.none))[:, None]
            return
        side = max(2 * np.sqrt(span.prod() / count), _SMALLEST_SIDE)
        shape = np.maximum(np.rint(2 * span / side), 1).astype(int)
        self._tile = tile = Background(max(background.degree, _DEGREE), span / shape)
        x, y = (h * np.arange(1 - n, n, 2) for h, n in zip(tile.span, shape, strict=True))
        self._centres = background.middle + (x + 1j * y[:, None]).ravel()
        roots = chebpts1(tile.degree + 1)
        nodes = (tile.span[0] * roots + 1j * tile.span[1] * roots[:, None]).ravel()
        self.nodes = (self._centres[:, None] + nodes).ravel()
        self._projection = np.linalg.pinv(tile.basis(nodes))
        self.background = self.projected(background.basis(self.nodes)).real
        offsets = points - background.middle
        column, row = (
            np.digitize(offsets.real, x[1:] - tile.span[0]),
            np.digitize(offsets.imag, y[1:] - tile.span[1]),
        )
        self.pieces = list(self._pieces(points, row * len(x) + column))

    def projected(self, values: Complex | Array) -> Complex:
        """From rows of values at the nodes, to coefficients indexed [row, tile, polynomial]."""
        count, terms = self._projection.shape
        flat = values.reshape(-1, count) @ self._projection
        return np.asarray(flat.reshape(len(values), -1, terms))

    def near(self, swimmers: Sequence[Swimmer]) -> Mask:
        """Indexed [swimmer, tile]: whose flow the tile's polynomial cannot hold."""
        if self.is_whole or not swimmers:
            return np.ones((len(swimmers), self.background.shape[1]), dtype=bool)
        offsets = np.array([each.centre for each in swimmers])[:, None] - self._centres
        gaps = np.abs([offsets.real, offsets.imag]) - self._tile.span[:, None, None]
        least = np.maximum(
            [_CLEARANCE * each.extent for each in swimmers], 2 * _MARGIN * self._tile.span.max()
        )
        return np.asarray(np.hypot(*np.maximum(gaps, 0)) < least[:, None])

    def _pieces(self, points: Complex, tiles: Indices) -> Iterator[Piece]:
        groups = np.split(np.argsort(tiles, kind="stable"), np.cumsum(np.bincount(tiles))[:-1])
        for tile, group in enumerate(groups):
            for start in range(0, len(group), 2 * _PIECE):
                own = group[start : start + 2 * _PIECE]
                basis = self._tile.basis(points[own] - self._centres[tile])
                yield Piece(tile, own, points[own], basis)
