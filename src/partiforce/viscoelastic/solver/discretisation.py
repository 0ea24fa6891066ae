"""The unknowns of the flow on one mesh.

Lengths are in sphere radii and speeds in that of the stream. The velocity is the uniform stream
plus a disturbance with stream function (r sin θ)² g, so it is exactly free of divergence and
there is no pressure to solve for. g is a cubic spline; the log-conformation is quadratic.
"""

from functools import cached_property

import numpy as np
from scipy.sparse import block_diag, csr_array

from partiforce.numerics.arrays import Array
from partiforce.viscoelastic.solver import stabilisation
from partiforce.viscoelastic.solver.galerkin import Galerkin, Unknown
from partiforce.viscoelastic.solver.mesh import Mesh
from partiforce.viscoelastic.solver.splines import UP_TO_FIRST, UP_TO_SECOND, Ends, Space


def stream_unknown(mesh: Mesh) -> Unknown:
    space = Space(mesh.axes, 3, UP_TO_SECOND, "flat")
    held = np.zeros(space.shape)
    held[:2] = -0.5  # cancels the stream, and its slope, on the sphere
    # A tube's wall holds the slope of g too. At infinity that slope is the Stokeslet.
    free_rows = slice(2, -2 if mesh.tube_ratio else -1)
    return Unknown(space, mesh.volume, held, free_rows, mesh.kinematics())


def polymer_unknowns(mesh: Mesh, weights: Array | None = None) -> list[Unknown]:
    """The four components of the log-conformation. Far upstream they relax to zero unaided."""
    measure = mesh.volume if weights is None else weights

    def component(on_axis: Ends) -> Unknown:
        space = Space(mesh.axes, 2, UP_TO_FIRST, on_axis)
        return Unknown(space, measure, np.zeros(space.shape), slice(None))

    normal, shear = component("free"), component("zero")
    return [normal, normal, shear, normal]


class Discretisation:
    """A state holds g and then, unless it is Newtonian, the log-conformation.

    With a `core`, the mesh resolves the wake's birefringent strand down to that width.
    Without one it does not, and added viscosity holds the strand in check.
    """

    def __init__(self, refinement: float, tube_ratio: float, core: float | None = None) -> None:
        if core is None:
            self.mesh = Mesh.graded(refinement, tube_ratio)
            self.core_viscosity = stabilisation.core_viscosity(self.mesh, refinement)
            polymer = polymer_unknowns(self.mesh)
        else:
            self.mesh = Mesh.graded(refinement, tube_ratio, core)
            self.core_viscosity = np.zeros_like(self.mesh.r)
            polymer = polymer_unknowns(self.mesh, self.mesh.even_weights())
        self.stream = stream_unknown(self.mesh)
        self.newtonian = Galerkin([self.stream])
        self.viscoelastic = Galerkin([self.stream, *polymer])

    @cached_property
    def ripple_penalty(self) -> csr_array:
        penalty = stabilisation.ripple_penalty(self.mesh, self.stream)
        rest = self.viscoelastic.size - self.stream.size
        return csr_array(block_diag([penalty, csr_array((rest, rest))]))

    @cached_property
    def diagonal(self) -> Array:
        """The size of each equation's own term; cells differ in volume by twenty decades."""
        polymer = self.viscoelastic.unknowns[1:]
        masses = {unknown: unknown.squared_norms(slice(1)) for unknown in set(polymer)}
        stiffness = self.stream.squared_norms(slice(2, None))
        return np.concatenate([stiffness, *(masses[unknown] for unknown in polymer)])
