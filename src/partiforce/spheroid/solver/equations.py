"""The discrete flow around one body, on Taylor–Hood elements of one order.

A state is the three components' coefficients that no boundary holds, and then the pressure's.
"""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, eye_array, hstack

from partiforce.numerics.arrays import Array, Indices
from partiforce.spheroid.motion import Motion
from partiforce.spheroid.solver.boundaries import Boundaries
from partiforce.spheroid.solver.forms import Forms, divergence
from partiforce.spheroid.solver.space import Cells, Numbering, Pattern, Values

# Put in the Jacobian alone, so that a pressure may be eliminated before its velocities.
_PRESSURE_PIVOT = -1e-4
_PENALTY = 1e10  # likewise, on the diagonal of a component that a slip boundary fixes


class Equations:
    """For the motion last set."""

    def __init__(self, numbering: Numbering, order: int) -> None:
        self.numbering, self.order, self.layout = numbering, order, numbering.mesh.layout
        self.cells = [Cells(numbering, element, order) for element in numbering.mesh.cells]
        self.boundaries = Boundaries(numbering, order)
        self._unheld = np.flatnonzero(~self.boundaries.held)
        self._pressures = int(numbering.counts[order - 1])
        self.size = 3 * len(self._unheld) + self._pressures

    def set_motion(self, motion: Motion) -> None:
        self.motion = motion
        self.forms = [Forms(own, motion, self.layout.body.centre) for own in self.cells]
        self._on_body = self.boundaries.disturbance(motion.scaled(1 / motion.reynolds))

    def parts(self, state: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
        """Views of its velocity, by component, and of its pressure."""
        return state[: -self._pressures].reshape(3, -1), state[-self._pressures :]

    def flow(self, state: Array) -> tuple[Values, Values]:
        """All the coefficients of the disturbance, and of the pressure."""
        velocity, pressure = self.parts(state)
        w = np.zeros((3, len(self.boundaries.held)), dtype=np.float32)
        w[:, self._unheld] = velocity * ~self.boundaries.sliding
        w[:, self.boundaries.on_body] = self._on_body
        return w, pressure.astype(np.float32)

    def residual_and_loads(self, state: Array) -> tuple[Array, Array]:
        """The force and the torque, over ρν² and ρν²D, are the residual's work on the body."""
        (w, p), whole_stress = self.flow(state), self.layout.box.free_slip_top
        momentum, mass = np.zeros(w.shape), np.zeros(p.shape)
        for forms in self.forms:
            own_momentum, own_mass = forms.residuals(w, p, whole_stress=whole_stress)
            momentum += [forms.cells.summed(own, w.shape[1]) for own in own_momentum]
            mass += forms.cells.summed(own_mass, len(p))
        loads = -self.motion.reynolds * self.boundaries.work(momentum[:, self.boundaries.on_body])
        # The forms lack the stress ∇uᵀ. Its torque is the body's volume times a vorticity.
        shear = 0 if whole_stress else self.motion.shear
        loads[3:] -= np.pi / 6 * (2 * self.motion.spin + [0, 0, shear])
        free = momentum[:, self._unheld] * ~self.boundaries.sliding
        return np.concatenate([*free, mass]), loads

    def residual(self, state: Array) -> Array:
        return self.residual_and_loads(state)[0]

    def residual_size(self, residual: Array) -> float:
        return float(np.linalg.norm(self.parts(residual)[0] * self._nearness / self._stiffness))

    def scale_update(self, update: Array) -> Array:
        """Updates are measured by their dissipation, discounted by distance as the loads do."""
        return np.ravel(self.parts(update)[0] * self._nearness)

    @cached_property
    def _stiffness(self) -> Array:
        return self._diagonal([np.ones(own.weights.shape[1]) for own in self.cells])

    @cached_property
    def _nearness(self) -> Array:
        return np.sqrt(self._diagonal([(1 + own.distance) ** -2 for own in self.forms]))

    def _diagonal(self, factors: list[Array]) -> Array:
        size = len(self.boundaries.held)
        parts = (
            own.summed(np.einsum("eaa->ae", own.stiffness) * factor, size)
            for own, factor in zip(self.cells, factors, strict=True)
        )
        return np.asarray(sum(parts))[self._unheld]

    @cached_property
    def _velocity_numbers(self) -> list[Indices]:
        numbers = np.where(self.boundaries.held, -1, np.cumsum(~self.boundaries.held) - 1)
        return [numbers[own.numbers] for own in self.cells]

    @cached_property
    def pressure_numbers(self) -> list[Indices]:
        return [own.numbers[: own.element.count(self.order - 1)] for own in self.cells]

    @cached_property
    def _pattern(self) -> Pattern:
        return Pattern(self._velocity_numbers, self._velocity_numbers)

    def on_velocities(self, by_cell: list[Values]) -> csr_array:
        """The matrix between two components, from the cells' own."""
        return self._pattern.matrix(by_cell)

    def held_sliding(self, matrix: csr_array, axis: int) -> csr_array:
        """That component's matrix, changed in place to keep still what slip boundaries fix."""
        matrix.setdiag(matrix.diagonal() * np.where(self.boundaries.sliding[axis], _PENALTY, 1))
        return matrix

    def jacobian(self, state: Array) -> csr_array:
        w, _ = self.flow(state)
        transport = self.on_velocities([own.transport(w) for own in self.forms])
        gradients, blocks = [own.flow_gradient(w) for own in self.forms], []
        for i, j in np.ndindex(3, 3):
            pairs = zip(self.cells, gradients, strict=True)
            block = self.on_velocities(
                [own.masses(slope[i, j], self.order) for own, slope in pairs]
            )
            if i == j:
                block.data += transport.data
                self.held_sliding(block, i)
            blocks.append(block.data)
        pivots = np.maximum(transport.diagonal(), self._stiffness)
        schur = sum(own.power(2) @ (1 / pivots) for own in self._divergence)
        # Each component's rows take their entries from the same places among their own blocks.
        places, below, columns, starts = self._arrangement
        rows = [
            np.concatenate([*blocks[3 * i : 3 * i + 3], own.data]).take(places)
            for i, own in enumerate(self._divergence)
        ]
        mass: list[Any] = [*(own.data for own in self._divergence), _PRESSURE_PIVOT * schur]
        values = np.concatenate([*rows, np.concatenate(mass, dtype=np.float32).take(below)])
        return csr_array((values, columns, starts))

    @cached_property
    def _divergence(self) -> list[csr_array]:
        pattern = Pattern(self.pressure_numbers, self._velocity_numbers)
        return [pattern.matrix([divergence(own, axis) for own in self.cells]) for axis in range(3)]

    @cached_property
    def _arrangement(self) -> tuple[NDArray[Any], ...]:
        """Where the entries of a component's rows, and of the pressure's, lie among their blocks';
        and the Jacobian's columns and starts of rows."""
        block, divergence = self._pattern.holding(np.zeros(self._pattern.size)), self._divergence[0]
        pivots = eye_array(self._pressures, format="csr")
        *coupling, gradient = _numbered([block, block, block, divergence])
        above = hstack([*coupling, gradient.T.tocsr()], format="csr")
        below = hstack(_numbered([divergence, divergence, divergence, pivots]), format="csr")
        lengths = np.concatenate([[0], *[np.diff(above.indptr)] * 3, np.diff(below.indptr)])
        columns = np.concatenate([*[above.indices] * 3, below.indices])
        return above.data, below.data, columns, lengths.cumsum(dtype=np.int32)


def _numbered(blocks: list[csr_array]) -> list[csr_array]:
    """The same patterns, holding their entries' places in a list of all."""
    ends = np.cumsum([own.nnz for own in blocks])
    return [
        csr_array((np.arange(end - own.nnz, end), own.indices, own.indptr), own.shape)
        for own, end in zip(blocks, ends, strict=True)
    ]
