"""Which coefficients of the disturbance the boundaries fix, and their values on the body."""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.linalg import spsolve

from partiforce.numerics.arrays import Array, Mask
from partiforce.spheroid.geometry import BOTH_HALVES
from partiforce.spheroid.motion import Motion
from partiforce.spheroid.solver.elements import MAX_ORDER, PRISM
from partiforce.spheroid.solver.quadrature import simplex_rule
from partiforce.spheroid.solver.space import Numbering


class Boundaries:
    """`held` coefficients are fixed in all three components, and `sliding` ones in some."""

    def __init__(self, numbering: Numbering, order: int) -> None:
        mesh, count = numbering.mesh, numbering.counts[order]
        layout = self._layout = mesh.layout
        (inlet, wall, near_side), (outlet, top, far_side) = (
            [numbering.within(on_face)[:count] for on_face in (mesh.points == corner).T]
            for corner in layout.corners
        )
        self.on_body = numbering.within(mesh.depths == 1)[:count]
        self.held = self.on_body | wall | inlet
        if not layout.is_open:  # only the top lets fluid out
            self.held |= outlet | far_side | (near_side & (not layout.is_mirrored))
        sliding = np.array([np.zeros_like(top), top & layout.is_open, near_side | far_side])
        self.sliding: Mask = sliding[:, ~self.held]
        self._one, self._arms = _linear_functions(numbering, order, self.on_body)

    def disturbance(self, motion: Motion) -> Array:
        """On the body: its own velocity, less the undisturbed fluid's."""
        found: Array = np.cross(motion.spin, self._arms, axis=0)
        found -= np.outer(motion.stream, self._one)
        found[0] -= motion.shear * self._arms[1]
        return found

    def work(self, forces: Array) -> Array:
        """The force and the torque, from the forces on the body's coefficients."""
        loads = np.r_[forces @ self._one, np.cross(self._arms, forces, axis=0).sum(axis=1)]
        return np.asarray(loads * BOTH_HALVES if self._layout.is_mirrored else loads)


def _linear_functions(numbering: Numbering, order: int, on_body: Mask) -> tuple[Array, Array]:
    """The body's coefficients of 1, and of the three distances from its centre.

    Least squares, unlike interpolation, leaves an error that the loads hardly feel.
    """
    mesh = numbering.mesh
    on_triangle, weights = simplex_rule(3, 2 * MAX_ORDER)
    points = np.column_stack([np.zeros_like(weights), on_triangle[:, 1:]])
    is_inner = mesh.depths[mesh.cells[PRISM][:, 0]] == 1
    on_face = np.flatnonzero(~PRISM.owners[3:, : PRISM.count(order)].any(axis=0))
    modes = PRISM.values(points, order)[:, on_face]
    numbers = np.cumsum(on_body)[numbering.numbers[PRISM][on_face][:, is_inner]] - 1
    arms = mesh.places(PRISM, points)[..., is_inner] - mesh.layout.body.centre[:, None, None]

    tests = modes.T * weights
    gram, rows, columns = np.broadcast_arrays((tests @ modes)[..., None], numbers[:, None], numbers)
    mass = csr_array((gram.ravel(), (rows.ravel(), columns.ravel())))
    moments = [np.bincount(numbers.ravel(), (tests @ own).ravel()) for own in (arms[0] ** 0, *arms)]
    fitted = spsolve(mass, np.transpose(moments)).T
    return fitted[0], fitted[1:]
