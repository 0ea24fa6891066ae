"""The flows around one body on one mesh, followed up in Re_s."""

from typing import Any

import numpy as np

from partiforce.numerics.arrays import Array
from partiforce.numerics.continuation import Continuation
from partiforce.numerics.linear import direct_solver
from partiforce.numerics.newton import Newton, NotConvergedError
from partiforce.spheroid.geometry import Body, Box
from partiforce.spheroid.solver.equations import Equations

_RE_FROM_REST = 2.0  # Newton's method needs no guess up to this Re
_LARGEST_STRIDE = 5.0  # as a ratio of Re_s
_FACTORISATION_REACH = 3.0  # likewise: beyond it an old one is not worth trying


class Branch:
    def __init__(self, mesh: Any, body: Body, box: Box, order: int) -> None:
        self._equations = Equations(mesh, body, box, order)
        self._solve = _Stepper(self._equations)
        self._from_rest = _RE_FROM_REST / body.centre[1]
        self._path: Continuation | None = None

    def coefficients(self, re_s: float, hint: Any = None) -> Array | None:
        """The six coefficients, or None if no steady flow is found.

        `hint`, the flow at this Re_s in another order, spares a long way up from Stokes flow.
        """
        reach = _LARGEST_STRIDE * self._path.parameter if self._path else self._from_rest
        if hint is not None and re_s > reach:
            self._start(re_s, self._equations.state_of(hint))
        if self._path is None or self._path.parameter < min(re_s, self._from_rest) / 2:
            self._start(min(re_s, self._from_rest), np.zeros(self._equations.size))
        if self._path is None:
            return None
        try:
            while self._path.parameter != re_s:
                self._path.advance(min(re_s, _LARGEST_STRIDE * self._path.parameter))
        except NotConvergedError:
            return None
        return self._equations.coefficients(self._path.state)

    @property
    def flow(self) -> Any:
        """The disturbance and the pressure at the last Re_s that was solved."""
        return self._equations.flow(self._path.state) if self._path else None

    def _start(self, re_s: float, guess: Array) -> None:
        try:
            self._path = Continuation(self._solve, re_s, self._solve(re_s, guess), max_failures=4)
        except NotConvergedError:
            return


class _Stepper:
    """Solves at one Re_s. Kept apart from the branch, which a reference cycle would keep alive."""

    def __init__(self, equations: Equations) -> None:
        self._equations = equations
        self._solver = direct_solver(single_precision=True, matching=False)
        self._newton: Newton | None = None
        self._factorised_at = 0.0

    def __call__(self, re_s: float, guess: Array) -> Array:
        if self._newton is None or re_s > _FACTORISATION_REACH * self._factorised_at:
            self._newton = Newton(self._solver, 1e-3, residual_tolerance=1e-3, patience=25)
        before = self._newton.factorisations
        self._equations.set_re_s(re_s)
        state = self._newton.solve(self._equations, guess)
        if self._newton.factorisations > before:
            self._factorised_at = re_s
        return state
