"""Sparse direct solvers: PARDISO where it is installed, SciPy's SuperLU elsewhere.

Neither checks its answer (PARDISO meets a singular matrix with huge numbers and no error).
They serve as preconditioners, and Newton's method judges the true residual.
"""

import ctypes
import sys
from functools import cache
from importlib.util import find_spec
from typing import Any, Protocol

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.linalg import splu

from partiforce.numerics.arrays import Array


class FactorisationError(ArithmeticError):
    """The matrix could not be factorised."""


class DirectSolver(Protocol):
    """Factorises matrices of one sparsity pattern, and solves with the latest.

    Several right-hand sides may be given at once, as rows.
    """

    def factorise(self, matrix: csr_array) -> None: ...

    def solve(self, rhs: Array) -> Array: ...


def direct_solver(
    *, single_precision: bool = False, matching: bool = True, planar: bool = False
) -> DirectSolver:
    """The fastest solver on this machine.

    Single precision halves time and memory. `matching` moves large entries to the diagonal
    first: safer, but with more fill-in. For a `planar` mesh a simpler ordering does as well.
    """
    if find_spec("pypardiso") is None:
        return SuperLU()
    return Pardiso(single_precision=single_precision, matching=matching, planar=planar)


class Balanced:
    """A single-precision solver for matrices whose rows differ greatly in size.

    It scales them, in place, to a diagonal of ±1.
    """

    def __init__(self) -> None:
        self._solver = direct_solver(single_precision=True, matching=False)

    def factorise(self, matrix: csr_array) -> None:
        self._scale = abs(matrix.diagonal()) ** -0.5
        matrix.data *= self._scale.take(matrix.indices)
        matrix.data *= np.repeat(self._scale, np.diff(matrix.indptr))
        self._solver.factorise(matrix)

    def solve(self, rhs: Array) -> Array:
        solution: Array = self._scale * self._solver.solve(self._scale * rhs)
        return solution


class SuperLU:
    def factorise(self, matrix: csr_array) -> None:
        # Our patterns are symmetric, and pivoting off the diagonal multiplies their fill-in.
        try:
            self._factors = splu(
                matrix.tocsc().astype(np.float64),
                permc_spec="MMD_AT_PLUS_A",
                diag_pivot_thresh=1e-6,
                options={"SymmetricMode": True},
            )
        except RuntimeError as error:
            raise FactorisationError(str(error)) from error

    def solve(self, rhs: Array) -> Array:
        return np.asarray(self._factors.solve(rhs.T), dtype=np.float64).T


@cache
def _pardiso_function() -> Any:
    from pypardiso.scipy_aliases import pypardiso_solver

    # Indexing makes a new function object, free of the argument types that pypardiso sets.
    return pypardiso_solver.libmkl["pardiso"]


class Pardiso:
    """MKL's PARDISO, keeping the ordering of the first matrix for all that follow.

    pypardiso finds the library. Its own wrapper has no single precision, reorders every
    matrix and compares the whole matrix at each solve.
    """

    _ANALYSE, _FACTORISE, _SOLVE, _RELEASE = 11, 22, 33, -1
    _REAL_UNSYMMETRIC = 11

    def __init__(self, *, single_precision: bool, matching: bool, planar: bool = False) -> None:
        self._function = _pardiso_function()
        self._dtype = np.float32 if single_precision else np.float64
        self._handle = np.zeros(64, dtype=np.intp)
        self._values = np.zeros(0, dtype=self._dtype)
        self._indptr = self._indices = np.zeros(0, dtype=np.int32)
        self._iparm = np.zeros(64, dtype=np.int32)
        self._iparm[0] = 1  # take these settings, not the defaults
        self._iparm[1] = 0 if planar else 2  # ordering by minimum degree, or by METIS
        self._iparm[9] = 8 if single_precision else 13  # least pivot, as a power of ten
        self._iparm[10] = self._iparm[12] = matching  # scaling and weighted matching
        self._iparm[27] = single_precision
        self._iparm[34] = 1  # indices count from 0

    def factorise(self, matrix: csr_array) -> None:
        matrix.sort_indices()
        self._values = matrix.data.astype(self._dtype)
        if not (
            np.array_equal(matrix.indptr, self._indptr)
            and np.array_equal(matrix.indices, self._indices)
        ):
            self._release()
            self._indptr = matrix.indptr.astype(np.int32)
            self._indices = matrix.indices.astype(np.int32)
            self._call(self._ANALYSE)
        self._call(self._FACTORISE)

    def solve(self, rhs: Array) -> Array:
        solution = np.empty(rhs.shape, dtype=self._dtype)
        given = rhs.astype(self._dtype, order="C")
        self._call(self._SOLVE, given.ctypes, solution.ctypes, rhs.size // rhs.shape[-1])
        return solution.astype(np.float64, copy=False)

    def _call(
        self, phase: int, rhs: object = None, solution: object = None, count: int = 1
    ) -> None:
        def by_reference(number: int) -> object:
            return ctypes.byref(ctypes.c_int32(number))

        one, error = by_reference(1), ctypes.c_int32(0)
        self._function(
            *(self._handle.ctypes, one, one, by_reference(self._REAL_UNSYMMETRIC)),
            *(by_reference(phase), by_reference(len(self._indptr) - 1)),
            *(
                self._values.ctypes,
                self._indptr.ctypes,
                self._indices.ctypes,
                None,
                by_reference(count),
            ),
            *(self._iparm.ctypes, by_reference(0), rhs, solution, ctypes.byref(error)),
        )
        if error.value:
            raise FactorisationError(f"PARDISO stopped with error {error.value}")

    def _release(self) -> None:
        if self._handle.any():
            self._call(self._RELEASE)
            self._handle[:] = 0

    def __del__(self) -> None:
        if not sys.is_finalizing():
            self._release()
