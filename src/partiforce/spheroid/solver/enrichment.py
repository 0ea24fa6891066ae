"""From a flow on cubic elements to the one on quartic elements, without factorising those.

Each step smooths the quartic residual with scalar matrices, and then corrects it with the cubic
elements' factorisation. The pressure's smoother is that of Kay, Loghin & Wathen (2002).
"""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from partiforce.numerics.arrays import Array
from partiforce.numerics.linear import Balanced, DirectSolver
from partiforce.numerics.newton import anderson
from partiforce.spheroid.solver.equations import Equations
from partiforce.spheroid.solver.space import Pattern, Values

_OVER_RELAXATION = 1.5
# Viscosity for the smoother alone, which would magnify what is level along the streamlines.
_DAMPING = 0.12
_GROUNDING = 1.01  # times the diagonal of the pressure's Laplacian, which would be singular


class Enrichment:
    def __init__(self, cubic: Equations, solver: DirectSolver) -> None:
        """`solver` holds the latest factorisation of `cubic`."""
        self._solver = solver
        self.quartic = quartic = Equations(cubic.numbering, cubic.order + 1)
        velocities, pressures = quartic.parts(np.arange(quartic.size))
        fewer_velocities, fewer_pressures = cubic.parts(np.arange(cubic.size))
        self._shared = np.concatenate(
            [*velocities[:, : fewer_velocities.shape[1]], pressures[: len(fewer_pressures)]]
        )
        self._transport = Balanced()
        self._transport_across = Balanced() if cubic.layout.is_mirrored else None

        self._pressure_pattern = Pattern(quartic.pressure_numbers, quartic.pressure_numbers)
        self._mass, self._laplacian = Balanced(), Balanced()
        masses = [own.masses(1, cubic.order) for own in quartic.cells]
        self._mass.factorise(self._pressure_pattern.matrix(masses))
        laplacian = self._on_pressures([own.stiffness for own in quartic.cells])
        laplacian.setdiag(_GROUNDING * laplacian.diagonal())
        self._laplacian.factorise(laplacian)

    def lifted(self, cubic_state: Array) -> Array:
        state = np.zeros(self.quartic.size)
        state[self._shared] = cubic_state
        return state

    def factorise(self, state: Array) -> None:
        w, _ = self.quartic.flow(state)
        by_cell = [
            own.transport(w) + _DAMPING * own.peclet_across[:, None, None] * own.cells.stiffness
            for own in self.quartic.forms
        ]
        transport = self.quartic.on_velocities(by_cell)
        if self._transport_across:
            self._transport_across.factorise(self.quartic.held_sliding(transport.copy(), 2))
        self._transport.factorise(transport)
        pairs = zip(by_cell, self.quartic.cells, strict=True)
        self._convection = self._on_pressures([own - cells.stiffness for own, cells in pairs])

    def steps(self, state: Array) -> Iterator[tuple[Array, Array]]:
        """Ever better states, each with its loads."""
        quartic, targets, updates = self.quartic, [], []
        residual = quartic.residual(state)
        while True:
            target = state.copy()
            velocity, pressure = quartic.parts(target)
            pressure += self._smoothed_mass(quartic.parts(residual)[1])
            velocity -= self._smoothed_momentum(quartic.parts(quartic.residual(target))[0])
            target[self._shared] -= self._solver.solve(quartic.residual(target)[self._shared])
            targets.append(target)
            updates.append(quartic.scale_update(target - state))
            state = anderson(targets, updates)
            residual, loads = quartic.residual_and_loads(state)
            yield state, loads

    def _on_pressures(self, by_cell: list[Values]) -> csr_array:
        counts = map(len, self.quartic.pressure_numbers)
        pairs = zip(by_cell, counts, strict=True)
        return self._pressure_pattern.matrix([own[:, :count, :count] for own, count in pairs])

    def _smoothed_mass(self, residual: Array) -> Array:
        carried = self._convection @ self._laplacian.solve(residual)
        return _OVER_RELAXATION * self._mass.solve(residual + carried)

    def _smoothed_momentum(self, residual: Array) -> Array:
        if self._transport_across:
            across = self._transport_across.solve(residual[2])
            return np.vstack([self._transport.solve(residual[:2]), across])
        return self._transport.solve(residual) * ~self.quartic.boundaries.sliding
