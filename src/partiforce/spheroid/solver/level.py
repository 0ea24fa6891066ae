"""The flows around one body on one mesh."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice

import numpy as np
from scipy.sparse import csr_array

from partiforce.numerics.arrays import Array
from partiforce.numerics.continuation import Continuation
from partiforce.numerics.linear import Balanced
from partiforce.numerics.newton import Newton, NotConvergedError
from partiforce.spheroid.motion import Motion
from partiforce.spheroid.solver.enrichment import Enrichment
from partiforce.spheroid.solver.equations import Equations
from partiforce.spheroid.solver.layout import Layout
from partiforce.spheroid.solver.mesh import make_mesh
from partiforce.spheroid.solver.space import Numbering

_RE_FROM_REST = 2.0  # Newton's method needs no guess up to this Re
_MAX_STRIDE = 4.0  # as a ratio of Re
# A factorisation serves slower motions, as unlike its own as this; more, where Re is low.
_REACH_BY_RE = (2, 12, 16), (0.95, 0.82, 0.55)
_MAX_CUBIC_STEPS = 16  # with more, the factorisation is too far off to serve the quartic flow
_SETTLED_STEPS, _MAX_STEPS = 3, 30
_MAX_GROWTH = 100  # of the loads; left to grow, they would overflow single precision
_MAX_DRIFT = 0.05  # of the largest load. Steps that end moving more have not converged.

# How closely the loads must settle: given the place of a motion, and its loads so far.
Precision = Callable[[int, Array], Array]


@dataclass(frozen=True)
class Flow:
    """Its loads are the force over ρν², and the torque over ρν²D."""

    state: Array  # of the quartic equations
    loads: Array
    gain: Array  # in the loads, from cubic to quartic elements
    drift: Array  # of the loads, in the last steps
    detail: float  # the size of what the cubic flow lacks, against the body's own speed


class Level:
    def __init__(self, layout: Layout, fineness: float) -> None:
        self._cubic = _LookingAhead(Numbering(make_mesh(layout, fineness)), 3)
        solver = Balanced()
        self._newton = Newton(solver, 5e-3, residual_tolerance=0.05, patience=25)
        self._enrichment = Enrichment(self._cubic, solver)
        self.quartic = self._enrichment.quartic
        self._state = np.zeros(self._cubic.size)
        self._smoothed_after = 0  # factorisations

    def flows(self, motions: Sequence[Motion], precision: Precision) -> Iterator[tuple[int, Flow]]:
        """Each steady flow that is found, with the place of its motion; the slowest first."""
        for group in reversed(_groups(motions)):
            self._newton.forget()
            for place in reversed(group):
                with suppress(NotConvergedError):
                    self._solve_cubic(motions[place], ahead=motions[group[0]])
                    yield place, self._enriched(partial(precision, place))

    def _solve_cubic(self, motion: Motion, ahead: Motion) -> None:
        def solve(share: float, guess: Array) -> Array:
            self._cubic.ahead = ahead.scaled(share)
            self._cubic.set_motion(motion.scaled(share))
            return self._newton.solve(self._cubic, guess)

        before = self._newton.iterations
        try:
            self._state = solve(1, self._state)
        except NotConvergedError:
            start, rest = min(_RE_FROM_REST / motion.reynolds, 1), np.zeros(self._cubic.size)
            path = Continuation(solve, start, solve(start, rest), max_failures=4)
            while path.parameter < 1:
                self._state = path.advance(min(1, _MAX_STRIDE * path.parameter))
        if self._newton.iterations - before > _MAX_CUBIC_STEPS:
            self._newton.forget()
            self._state = solve(1, self._state)

    def _enriched(self, precision: Callable[[Array], Array]) -> Flow:
        motion, lifted = self._cubic.motion, self._enrichment.lifted(self._state)
        if self._smoothed_after != self._newton.factorisations:
            self.quartic.set_motion(self._cubic.ahead)
            self._enrichment.factorise(lifted)
            self._smoothed_after = self._newton.factorisations
        self.quartic.set_motion(motion)
        cubic_loads = self._cubic.residual_and_loads(self._state)[1]
        history: list[Array] = []
        for state, loads in islice(self._enrichment.steps(lifted), _MAX_STEPS):  # noqa: B007
            if not abs(loads).max() < _MAX_GROWTH * max(*abs(cubic_loads), motion.reynolds):
                raise NotConvergedError("the quartic flow diverged")
            history.append(loads)
            drift = np.ptp(history[-_SETTLED_STEPS:], axis=0)
            if len(history) >= _SETTLED_STEPS and (drift <= precision(loads)).all():
                break
        if not drift.max() < _MAX_DRIFT * max(*abs(loads), motion.reynolds):
            raise NotConvergedError("the quartic flow did not settle")
        detail = np.linalg.norm(self.quartic.scale_update(state - lifted))
        return Flow(state, loads, loads - cubic_loads, drift, float(detail))


class _LookingAhead(Equations):
    """With the Jacobian of a faster motion, which serves the slower ones too."""

    ahead: Motion

    def jacobian(self, state: Array) -> csr_array:
        own = self.motion
        self.set_motion(self.ahead)
        matrix = super().jacobian(state)
        self.set_motion(own)
        return matrix


def _groups(motions: Sequence[Motion]) -> list[list[int]]:
    """The places of motions that can share a factorisation, the fastest first throughout."""
    groups: list[list[int]] = []
    for place in sorted(range(len(motions)), key=lambda at: -motions[at].reynolds):
        for group in groups:
            fastest = motions[group[0]]
            if fastest.unlikeness(motions[place]) <= np.interp(fastest.reynolds, *_REACH_BY_RE):
                group.append(place)
                break
        else:
            groups.append([place])
    return groups
