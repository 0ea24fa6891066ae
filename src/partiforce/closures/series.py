"""Sparse Chebyshev series in any number of coordinates."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from partiforce.numerics.arrays import Array, Indices

_BLOCKS = 3
_MAX_SHARED, _CHANNELS_IN_A_BLOCK = 600, 12
_CACHED_POINTS = 256  # at a time, so that the matrices stay in the cache


def chebyshev(x: Array, degree: int) -> Array:
    """T₀ to that degree, as rows."""
    return np.asarray(np.polynomial.chebyshev.chebvander(x, degree).T, dtype=float)


def products(coordinates: Sequence[Array], degrees: Indices) -> Array:
    """A row for each row of degrees: the product of one polynomial in each coordinate."""
    tables = [chebyshev(x, most) for x, most in zip(coordinates, degrees.max(axis=0), strict=True)]
    return _products(tables, degrees)


def _products(tables: Sequence[Array], degrees: Indices) -> Array:
    first, *others = (table[own] for table, own in zip(tables, degrees.T, strict=True))
    for other in others:
        first *= other
    return np.asarray(first)


@dataclass(frozen=True)
class Series:
    """Term by term, in the order of the channels. Every channel has a term."""

    channels: Indices
    degrees: Indices
    coefficients: Array

    @property
    def channel_count(self) -> int:
        return int(self.channels[-1]) + 1

    @cached_property
    def layout(self) -> tuple[Indices, Indices, Indices, Indices]:
        """The distinct `shapes` (degrees in all coordinates but the first) and `groups` (a
        channel, and a degree in the first); and each term's shape and group."""
        shapes, shape_of = np.unique(self.degrees[:, 1:], axis=0, return_inverse=True)
        pairs = np.column_stack([self.channels, self.degrees[:, 0]])
        groups, group_of = np.unique(pairs, axis=0, return_inverse=True)
        return shapes, groups, shape_of, group_of

    @cached_property
    def _blocks(self) -> list[tuple[Indices, Indices, Array, Array]]:
        """Most groups use few shapes, so those of like size share one small dense matrix."""
        shapes, groups, shape_of, group_of = self.layout
        dense = np.zeros((len(groups), len(shapes)))
        dense[group_of, shape_of] = self.coefficients
        blocks = []
        for rows in np.array_split(np.argsort(np.bincount(group_of)), min(_BLOCKS, len(groups))):
            used = np.flatnonzero(dense[rows].any(axis=0))
            to_channels = np.eye(self.channel_count)[:, groups[rows, 0]]
            blocks.append((used, groups[rows, 1], dense[np.ix_(rows, used)], to_channels))
        return blocks

    @cached_property
    def _shared(self) -> tuple[Indices, Indices, list[tuple[Indices, Array]]] | None:
        """Where many channels have the same few terms, it is quicker to form each term once.

        These are each distinct term's first degree and shape, and blocks of channels with their
        matrices. The terms are in the order in which the blocks first need them.
        """
        pairs = np.column_stack([self.degrees[:, 0], self.layout[2]])
        distinct, place = np.unique(pairs, axis=0, return_inverse=True)
        if len(distinct) > _MAX_SHARED:
            return None
        dense = np.zeros((self.channel_count, len(distinct)))
        dense[self.channels, place] = self.coefficients
        by_size = np.argsort(np.bincount(self.channels))
        blocks = np.array_split(by_size, -(-len(by_size) // _CHANNELS_IN_A_BLOCK))
        needed = np.logical_or.accumulate([dense[rows].any(axis=0) for rows in blocks])
        order = np.argsort(-needed.sum(axis=0), kind="stable")
        matrices = [
            (rows, dense[np.ix_(rows, order[: own.sum()])])
            for rows, own in zip(blocks, needed, strict=True)
        ]
        return distinct[order, 0], distinct[order, 1], matrices

    def __call__(self, coordinates: Sequence[Array]) -> list[Array]:
        tables = [
            chebyshev(x, most)
            for x, most in zip(coordinates, self.degrees.max(axis=0), strict=True)
        ]
        values = np.zeros((self.channel_count, len(coordinates[0])))
        for start in range(0, values.shape[1], _CACHED_POINTS):
            points = slice(start, start + _CACHED_POINTS)
            along, *others = (np.ascontiguousarray(table[:, points]) for table in tables)
            shapes = _products(others, self.layout[0]) if others else np.ones_like(along[:1])
            if self._shared:
                first, shape_of, matrices = self._shared
                terms = shapes[shape_of]
                terms *= along[first]
                for rows, matrix in matrices:
                    values[rows, points] = matrix @ terms[: matrix.shape[1]]
                continue
            for used, degrees, matrix, to_channels in self._blocks:
                values[:, points] += to_channels @ (matrix @ shapes[used] * along[degrees])
        return list(values)
