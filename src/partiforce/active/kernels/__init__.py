"""The flows that swimmers make, each in closed form. swimmer.py has what they share."""

from partiforce.active.kernels.flagella import FORCE_PAIR, PLANE_PAIR, THREE_FORCES
from partiforce.active.kernels.plane import CIRCLE, GAUSSIAN, HELE_SHAW, force_density
from partiforce.active.kernels.sphere import SPHERE
from partiforce.active.kernels.swimmer import PLACE, SWIMMING, Kernel, Swimmer, superposed
from partiforce.active.vectors import Complex
from partiforce.numerics.arrays import Array

__all__ = ["FLOWS", "GAUSSIAN", "LONG", "SPHERE", "flow_of", "force_density", "swimmers_of"]

# The round swimmers that are searched for, and the --flow that each belongs to.
FLOWS = {GAUSSIAN: "2d", CIRCLE: "2d", SPHERE: "3d", HELE_SHAW: "hele-shaw"}
# Those that are tried where a round one fails.
LONG = {GAUSSIAN: (PLANE_PAIR,), SPHERE: (FORCE_PAIR, THREE_FORCES)}


def swimmers_of(kernel: Kernel, rows: Array, radius: float) -> list[Swimmer]:
    """From rows of x, y, theta, stresslet and source dipole, to lengths in that radius."""
    names, scaled = (*PLACE, *SWIMMING), rows / kernel.units(radius)
    return [kernel.swimmer(**dict(zip(names, row, strict=True))) for row in scaled]


def flow_of(kernel: Kernel, rows: Array, points: Complex, radius: float) -> Complex:
    """The flow of those rows' swimmers, with lengths in any one unit."""
    return superposed(swimmers_of(kernel, rows, radius), points / radius)
