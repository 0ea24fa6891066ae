"""Sparse Chebyshev series in four coordinates, and their files."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from partiforce.errors import InputError
from partiforce.io.files import atomic
from partiforce.numerics.arrays import Array, Indices

FORMAT_VERSION = 1
_BLOCKS = 3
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

    @cached_property
    def layout(self) -> tuple[Indices, Indices, Indices, Indices]:
        """The distinct `shapes` (degrees in the last three coordinates) and `groups` (a channel,
        and a degree in the first); and each term's shape and group."""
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
            to_channels = np.eye(self.channels.max() + 1)[:, groups[rows, 0]]
            blocks.append((used, groups[rows, 1], dense[np.ix_(rows, used)], to_channels))
        return blocks

    def __call__(self, coordinates: Sequence[Array]) -> list[Array]:
        tables = [
            chebyshev(x, most)
            for x, most in zip(coordinates, self.degrees.max(axis=0), strict=True)
        ]
        values = np.zeros((self.channels[-1] + 1, len(coordinates[0])))
        for start in range(0, values.shape[1], _CACHED_POINTS):
            points = slice(start, start + _CACHED_POINTS)
            along, *others = (np.ascontiguousarray(table[:, points]) for table in tables)
            shapes = _products(others, self.layout[0])
            for used, degrees, matrix, to_channels in self._blocks:
                values[:, points] += to_channels @ (matrix @ shapes[used] * along[degrees])
        return list(values)


@dataclass(frozen=True)
class Weights:
    series: Series
    spread: Series  # for each sum, the logarithm of its 95% half-width, in its error unit

    def write(self, path: Path) -> None:
        arrays = {
            f"{part.name}_{field.name}": getattr(getattr(self, part.name), field.name)
            for part in fields(self)
            for field in fields(Series)
        }
        with atomic(path) as draft:
            np.savez_compressed(draft, allow_pickle=False, format_version=FORMAT_VERSION, **arrays)

    @classmethod
    def read(cls, path: Path) -> "Weights":
        try:
            with np.load(path, allow_pickle=False) as file:
                if file["format_version"] != FORMAT_VERSION:
                    raise ValueError(f"its format is {file['format_version']}")
                names = [field.name for field in fields(Series)]
                return cls(
                    *(Series(*(file[f"{part.name}_{n}"] for n in names)) for part in fields(cls))
                )
        except (BadZipFile, EOFError, KeyError, ValueError) as error:
            raise InputError(
                f"{path} is not a closure of format {FORMAT_VERSION}: {error}"
            ) from error
