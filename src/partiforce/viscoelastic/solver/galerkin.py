"""Residual and Jacobian of a weak form that is given point by point, on spline spaces."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np
from scipy.sparse import csr_array

from partiforce.numerics.arrays import Array, Indices
from partiforce.viscoelastic.solver.splines import Space

# Takes the quantities of each unknown, and returns what multiplies those of its test functions.
WeakForm = Callable[[Sequence[Array]], Sequence[Array]]

_DIFFERENCE_STEP = 1e-7


@dataclass(frozen=True, eq=False)
class Unknown:
    """A scalar spline, and the quantities through which the weak form sees it."""

    space: Space
    measure: Array  # the quadrature weights of its equation
    held: Array  # coefficients, of which those outside `free_rows` are boundary values
    free_rows: slice
    transform: Array | None = None  # from derivatives to quantities, which otherwise they are

    @property
    def size(self) -> int:
        return self.held[self.free_rows].size

    def coefficients(self, free: Array) -> Array:
        coefficients = self.held.copy()
        coefficients[self.free_rows] = free.reshape(-1, self.space.shape[1])
        return coefficients

    def quantities(self, free: Array) -> Array:
        derivatives = self.space.sample(self.coefficients(free))
        if self.transform is None:
            return derivatives
        return np.asarray(np.einsum("qdxy,dxy->qxy", self.transform, derivatives))

    def per_derivative(self, per_quantity: Array) -> Array:
        if self.transform is None:
            return per_quantity
        return np.asarray(np.einsum("qdxy,qxy->dxy", self.transform, per_quantity))

    def test(self, fluxes: Array) -> Array:
        """The weak form against every spline, held ones too."""
        return self.space.test(self.per_derivative(fluxes) * self.measure)

    def squared_norms(self, quantities: slice) -> Array:
        """For each free spline, the integral of the squares of these quantities."""
        form = np.zeros((len(self.space.orders), 1, 1))
        form[quantities] = 1
        alone = Galerkin([self])
        return alone.jacobian(lambda values: [form * values[0]], np.zeros(self.size)).diagonal()


class Galerkin:
    """Several unknowns, whose free coefficients are joined into one state vector.

    Unknowns that are alike can be one object, given several times.
    """

    def __init__(self, unknowns: Sequence[Unknown]) -> None:
        self.unknowns = unknowns
        self._starts = np.cumsum([0, *(unknown.size for unknown in unknowns)])
        self.size = int(self._starts[-1])

    def split(self, state: Array) -> list[Array]:
        return np.split(state, self._starts[1:-1])

    def quantities(self, state: Array) -> list[Array]:
        return [
            u.quantities(free) for u, free in zip(self.unknowns, self.split(state), strict=True)
        ]

    def nearest_to(self, other: "Galerkin", state: Array) -> Array:
        """The state that is nearest to one of the same unknowns on another mesh."""
        parts = zip(self.unknowns, other.unknowns, other.split(state), strict=True)
        return np.concatenate(
            [
                own.space.nearest_to(its.space, its.coefficients(free))[own.free_rows].ravel()
                for own, its, free in parts
            ]
        )

    def residual(self, form: WeakForm, state: Array) -> Array:
        fluxes = zip(self.unknowns, form(self.quantities(state)), strict=True)
        return np.concatenate([u.test(flux)[u.free_rows].ravel() for u, flux in fluxes])

    def jacobian(self, form: WeakForm, state: Array) -> csr_array:
        """Differences of the form at each point, assembled. It is good to about seven digits."""
        quantities = self.quantities(state)
        fluxes = form(quantities)
        blocks = []
        for index, trial in enumerate(self.unknowns):
            slopes = _slopes(form, quantities, fluxes, index)
            for test, slope in zip(self.unknowns, slopes, strict=True):
                blocks.append(self._couplings[trial, test].assemble(slope))
        pattern = self._pattern
        values = np.concatenate(blocks)[pattern.data]
        # A sum of sparse matrices drops zeros, and a new pattern would have to be ordered anew.
        values[values == 0] = np.finfo(float).tiny
        return csr_array((values, pattern.indices, pattern.indptr), shape=pattern.shape)

    @cached_property
    def _couplings(self) -> dict[tuple[Unknown, Unknown], "_Coupling"]:
        pairs = product(set(self.unknowns), repeat=2)
        return {(trial, test): _Coupling(trial, test) for trial, test in pairs}

    @cached_property
    def _pattern(self) -> "csr_array[np.intp]":
        """The Jacobian's entries, as positions in its blocks laid end to end."""
        rows, columns = [], []
        for (j, trial), (i, test) in product(enumerate(self.unknowns), repeat=2):
            block_rows, block_columns = self._couplings[trial, test].entries()
            rows.append((self._starts[i] + block_rows).astype(np.int32))
            columns.append((self._starts[j] + block_columns).astype(np.int32))
        entries = np.concatenate(rows), np.concatenate(columns)
        return csr_array((np.arange(len(entries[0])), entries), shape=(self.size, self.size))


def _slopes(
    form: WeakForm, quantities: list[Array], fluxes: Sequence[Array], index: int
) -> list[Array]:
    """For each equation, its fluxes (second axis) by each quantity of one unknown (first axis)."""
    varied = quantities[index]
    slopes = [np.empty((len(varied), *flux.shape)) for flux in fluxes]
    for row, original in enumerate(varied.copy()):
        step = _DIFFERENCE_STEP * (1 + np.abs(original))
        varied[row] += step
        for slope, moved, flux in zip(slopes, form(quantities), fluxes, strict=True):
            np.subtract(moved, flux, out=slope[row])
            slope[row] /= step
        varied[row] = original
    return slopes


class _Overlaps:
    """Products of those test and trial splines along one axis that overlap."""

    def __init__(self, test: Array, trial: Array) -> None:
        self.rows, self.columns = np.nonzero(test[0].T @ trial[0])
        self.products = test[:, None, :, self.rows] * trial[None, :, :, self.columns]


class _Coupling:
    """One block of the Jacobian, integrated one axis at a time."""

    def __init__(self, trial: Unknown, test: Unknown) -> None:
        self._trial, self._test = trial, test
        self._first = _Overlaps(
            test.space.first[..., test.free_rows], trial.space.first[..., trial.free_rows]
        )
        self._second = _Overlaps(test.space.second, trial.space.second)

    def entries(self) -> tuple[Indices, Indices]:
        first, second = self._first, self._second
        rows = np.add.outer(first.rows * self._test.space.shape[1], second.rows)
        columns = np.add.outer(first.columns * self._trial.space.shape[1], second.columns)
        return rows.ravel(), columns.ravel()

    def assemble(self, slopes: Array) -> Array:
        test, trial = self._test, self._trial
        by_test = np.stack([test.per_derivative(slope) for slope in slopes], axis=1)
        across: defaultdict[tuple[int, int], Array | float] = defaultdict(float)
        for (test_x, test_y), slope in zip(test.space.orders, by_test * test.measure, strict=True):
            for (x, y), term in zip(trial.space.orders, trial.per_derivative(slope), strict=True):
                if term.any():
                    across[test_x, x] += term @ self._second.products[test_y, y]
        block = np.zeros((len(self._first.rows), len(self._second.rows)))
        for orders, partial in across.items():
            block += self._first.products[orders].T @ partial
        return block.ravel()
