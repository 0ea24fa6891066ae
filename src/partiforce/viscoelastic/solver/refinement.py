"""The sequences of meshes, which cases each serves, and what its drags say of their error."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from partiforce.viscoelastic.cases import HIGH_WI
from partiforce.viscoelastic.solver.branch import Curve

# With less mobility and more elasticity than these, the birefringent strand is too thin for
# the usual meshes. They then agree with one another, and all miss some of its pull.
_STRAND_ALPHA, _STRAND_WI = 0.01, 2.5
# Above this Re ζ² the strand is thick again, and the layer on the sphere is the harder to resolve.
_LAYER_INERTIA = 7.0

# Two meshes can agree by chance, so the error is no less than this share of the change before.
_ERROR_PER_EARLIER_CHANGE = 0.75 / 4


@dataclass(frozen=True)
class MeshSequence:
    """Meshes, each √2 times finer than the last."""

    refinements: tuple[float, ...]
    follows_strand: bool
    error_per_change: float
    min_error: float

    def core(self, curve: Curve, refinement: float) -> float | None:
        """The least width that a mesh resolves. Polymer and mobility both thicken the strand."""
        if not self.follows_strand:
            return None
        width = 1e-5 + 2e-3 * curve.zeta * (1 + curve.zeta) + 0.3 * math.sqrt(curve.alpha)
        return width / refinement**2

    def error(self, drags: Sequence[float]) -> float:
        """The relative error of the last drag, given those of the coarser meshes before it."""
        if len(drags) < 2:
            return math.nan
        error = self.error_per_change * abs(drags[-1] - drags[-2])
        if len(drags) > 2:
            error = max(error, _ERROR_PER_EARLIER_CHANGE * abs(drags[-2] - drags[-3]))
        return max(error / abs(drags[-1]), self.min_error)


def _refinements(first: int, last: int) -> tuple[float, ...]:
    return tuple(2 ** (level / 2) for level in range(first, last + 1))


# From one mesh to the next the error falls about threefold, which leaves half the last change.
USUAL = MeshSequence(
    _refinements(-1, 4), follows_strand=False, error_per_change=0.75, min_error=2e-6
)
# Here it may fall by only a third, which leaves twice the change, and it wavers as it falls.
STRAND = MeshSequence(_refinements(-2, 2), follows_strand=True, error_per_change=2, min_error=3e-4)
# The usual meshes less the two costliest. The least error is what they miss of a thick strand.
LAYER = MeshSequence(_refinements(-1, 2), follows_strand=False, error_per_change=2, min_error=3e-3)


def has_thin_strand(curve: Curve, wi: float) -> bool:
    return curve.alpha < _STRAND_ALPHA and wi > _STRAND_WI


def meshes_for(curve: Curve, wi: float) -> MeshSequence:
    if not has_thin_strand(curve, wi):
        return USUAL
    if curve.re * curve.zeta**2 <= _LAYER_INERTIA:
        return STRAND
    return LAYER if wi > HIGH_WI else USUAL
