"""The four terms that steady the discrete equations.

Each shrinks at least as the square of the cell size, so that the comparison of meshes behind
a row's `error` counts them too.
"""

import numpy as np
from scipy.sparse import csr_array, kron

from partiforce.numerics.arrays import Array
from partiforce.viscoelastic.solver.galerkin import Unknown
from partiforce.viscoelastic.solver.mesh import Mesh


def elasticity(wi: float, zeta: float) -> float:
    """The strength of the terms that only an elastic fluid needs."""
    return zeta * wi**2 / (4 + wi**2)


def supg_time(wi: float, crossing_rate: Array) -> Array:
    """The time by which the polymer's test functions look upstream (Brooks & Hughes 1982)."""
    return wi / np.sqrt(1 + (2 * wi * crossing_rate) ** 2)


def far_field_supg_time(mesh: Mesh, density: float) -> Array:
    """The time scale of streamline diffusion in the momentum equation.

    It acts only far out, where cells are too long for viscosity to damp their wiggles.
    """
    length = 1 / mesh.crossing_rate(*mesh.coordinate_rates(mesh.cos, -mesh.sin))
    peclet, coarseness = density * length, length / mesh.r
    switch = peclet**2 / (36 + peclet**2) * coarseness**2 / (1 + coarseness**2)
    return np.asarray(length / 4 * switch * (1 - 1 / mesh.r) ** 8)


def core_viscosity(mesh: Mesh, refinement: float) -> Array:
    """Added viscosity in a needle of fluid, a few cells across, at the rear stagnation point.

    Stress there sharpens the flow that feeds it, down to the scale of the cells, and the branch
    of solutions then folds. Viscosity breaks that loop and, unlike diffusion of the stress,
    takes no tension out of the wake.
    """
    radius = 0.05 / refinement
    return 30 * np.exp(-(mesh.theta**2 + ((mesh.r - 1) / 10) ** 2) / radius**2)


def ripple_penalty(mesh: Mesh, stream: Unknown) -> csr_array:
    """A penalty on jumps in the third θ derivative of the stream function, near the sphere.

    The stretched polymer on the wall would otherwise hold ripples of two cells' wavelength.
    """
    radial, angular = mesh.axes
    jumps = np.diff(stream.space.splines[1](angular.centres, order=3), axis=0)
    sizes = (np.diff(angular.centres) * np.sin(angular.breaks[1:-1])) ** 3
    nearness = (0.003 + radial.points / (1 - radial.points)) ** -4
    splines = stream.space.first[0][:, stream.free_rows]
    along_x = csr_array((splines.T * radial.weights * nearness) @ splines)
    along_theta = csr_array((jumps.T * sizes) @ jumps)
    return csr_array(0.003 * kron(along_x, along_theta))
