"""One curve of solutions on one mesh: from Stokes flow up in Re, and then up in Wi."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from partiforce.numerics.arrays import Array
from partiforce.numerics.continuation import Continuation
from partiforce.numerics.linear import direct_solver
from partiforce.numerics.newton import Newton, NotConvergedError
from partiforce.viscoelastic.solver.discretisation import Discretisation
from partiforce.viscoelastic.solver.flow import Flow

# The polymer's equations are linear here, so that one solve starts the curve.
_FIRST_WI = 1e-9


class Curve(NamedTuple):
    """What the cases of one branch have in common."""

    re: float
    zeta: float
    alpha: float
    tube_ratio: float


@dataclass(frozen=True)
class Solved:
    flow: Flow
    state: Array
    refinement: float
    cd: float
    chi: float


class Branch:
    """Solves for one Wi after another, in rising order. Once lost, it stays lost."""

    def __init__(self, curve: Curve, refinement: float, core: float | None = None) -> None:
        self.refinement = refinement
        grid = Discretisation(refinement, curve.tube_ratio, core)
        self._flow = Flow(grid, curve.re, 0.0, curve.zeta, curve.alpha)
        self._stokes, self._newtonian = _solve_newtonian(self._flow)
        self._newtonian_drag = self._flow.drag(self._newtonian, self._stokes)
        self._path: Continuation | None = None
        self._is_lost = False
        self._refiner: _Refiner | None = _Refiner(self._flow)

    @property
    def reach(self) -> float:
        """The greatest Wi that has been solved."""
        return self._path.parameter if self._path else 0.0

    def solve(self, wi: float, coarser: Solved | None = None) -> Solved:
        """From the same case on a `coarser` mesh if that leads to it, and else along the branch."""
        if wi < _FIRST_WI:  # Newtonian to twice as many digits as we have
            flow, state = self._flow, self._newtonian
        else:
            flow, state = replace(self._flow, wi=wi), self._reach(wi, coarser)
        drag = flow.drag(state, self._stokes)
        return Solved(
            flow, state, self.refinement, 24 * drag / flow.re, drag / self._newtonian_drag
        )

    def _reach(self, wi: float, coarser: Solved | None) -> Array:
        if coarser and self._refiner:
            with suppress(NotConvergedError):
                return self._refiner.solve(coarser)
        self._refiner = None  # frees its factors
        return self._advance(wi)

    def _advance(self, wi: float) -> Array:
        if self._is_lost:
            raise NotConvergedError(f"the solution was lost beyond {self.reach:.4g}")
        try:
            self._path = path = self._path or _start_in_wi(self._flow, self._newtonian)
            while path.parameter < wi:
                # Short steps keep to the branch, whichever other cases lie on the way.
                reach = wi - path.parameter
                steps = np.ceil(reach / _max_step(path.parameter))
                path.advance(wi if steps == 1 else path.parameter + reach / steps)
        except NotConvergedError:
            self._is_lost = True
            raise
        return path.state


class _Refiner:
    """Solves from a coarser mesh's solutions, and from what the latest of those lacked."""

    def __init__(self, flow: Flow) -> None:
        self._solve, self._galerkin = _solver_in_wi(flow), flow.grid.viscoelastic
        self._wi, self._lacked = 0.0, np.zeros(self._galerkin.size)

    def solve(self, coarser: Solved) -> Array:
        wi, start = coarser.flow.wi, self._galerkin.nearest_to(coarser.flow.galerkin, coarser.state)
        state = self._solve(wi, start + self._lacked if wi - self._wi <= _max_step(wi) else start)
        self._wi, self._lacked = wi, state - start
        return state


def _max_step(wi: float) -> float:
    return 0.3 + 0.2 * wi


def _solver_in_wi(flow: Flow) -> Callable[[float, Array], Array]:
    solver = _ScaledSolver(single_precision=True)
    newton = Newton(solver, 3e-5, residual_tolerance=1e-3, patience=30)

    def solve(wi: float, guess: Array) -> Array:
        solver.flow = replace(flow, wi=wi)
        return newton.solve(solver.flow, guess)

    return solve


def _start_in_wi(flow: Flow, newtonian: Array) -> Continuation:
    solve = _solver_in_wi(flow)
    guess = np.pad(newtonian, (0, flow.grid.viscoelastic.size - len(newtonian)))
    return Continuation(solve, _FIRST_WI, solve(_FIRST_WI, guess), max_failures=7, degree=2)


def _solve_newtonian(flow: Flow) -> tuple[Array, Array]:
    """The Stokes flow, and that at the flow's Re."""
    solver = _ScaledSolver(single_precision=False)
    solver.flow = flow
    newton = Newton(solver, 1e-7, residual_tolerance=1e-3)

    def solve(re: float, guess: Array) -> Array:
        return newton.solve(replace(flow, re=re), guess)

    stokes = solve(0.0, np.zeros(flow.galerkin.size))
    return stokes, Continuation(solve, 0.0, stokes, max_failures=12).advance(flow.re)


class _ScaledSolver:
    """Scales the matrix to a diagonal of order one, which spares it the fill-in of pivoting."""

    flow: Flow

    def __init__(self, *, single_precision: bool) -> None:
        self._solver = direct_solver(single_precision=single_precision, matching=False, planar=True)

    def factorise(self, matrix: csr_array) -> None:
        self._scale = scale = self.flow.diagonal**-0.5
        matrix.data *= scale[matrix.indices] * np.repeat(scale, np.diff(matrix.indptr))
        with np.errstate(all="ignore"):
            self._solver.factorise(matrix)

    def solve(self, rhs: Array) -> Array:
        with np.errstate(all="ignore"):  # as in the residual
            return self._scale * self._solver.solve(self._scale * rhs)
