"""One body's loads in every motion and flow, refined until two resolutions agree."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

import numpy as np
from scipy import linalg

from partiforce.numerics.arrays import Array
from partiforce.spheroid.stokes import galerkin
from partiforce.spheroid.stokes.flows import ENTRIES, FLOWS, velocities
from partiforce.spheroid.stokes.shape import Shape
from partiforce.study import Solution

_LEVELS = 7
_DIGITS = 9


def solve(gap: float, alpha_v: float, aspect_ratio: float, tolerance: float) -> Solution:
    """`error` is the change from the resolution before, which is several times less exact."""
    shape = Shape.tilted(aspect_ratio, alpha_v)
    found, error = None, np.nan
    for works in _refinements(shape, gap):
        if found:
            error = max(map(partial(_change, shape), found, works))
        found = works
        if error <= tolerance:
            break
    if found is None:
        return Solution.failed("no resolution gave a positive definite operator")
    values = {
        name: float(f"{found[block][load, flow]:.{_DIGITS}g}")
        for name, (block, load, flow) in ENTRIES.items()
    }
    if np.isnan(error):
        return Solution(values, error, "unchecked", "only one resolution was solved")
    if error > tolerance:
        return Solution(values, error, "unresolved", "the finest two resolutions still differ")
    return Solution(values, error, "ok")


def _resolution(shape: Shape, gap: float, level: int) -> galerkin.Resolution:
    """A thinner gap, and a flatter body across it, need more of everything."""
    angle = galerkin.contact_angle(shape, gap)
    width = np.sqrt(shape.along * shape.across)
    flatness = np.log(max(width / (gap + shape.reach), 1))
    degree = 6 + 2 * level + round(flatness)
    return galerkin.Resolution(
        degree=degree,
        order=5 + level * 3 // 2,
        tails=level + round((2.7 + 0.3 * flatness) * np.log(1 + 1 / angle)),
        tail_order=4 + level,
        top_degree=degree + int((9 + level + flatness) / angle),
        decay=11 + 2 * level + (1.4 + 0.3 * flatness) * np.log(1 + width / gap),
    )


def _refinements(shape: Shape, gap: float) -> Iterator[list[Array]]:
    def flows(block: int, x: Array, y: Array, z: Array) -> Array:
        known = velocities(shape, gap, x, y, z)
        return np.array([np.broadcast_arrays(x, *known[name])[1:] for name in FLOWS[block]])

    both = partial(flows, 0), partial(flows, 1)
    for level in range(_LEVELS):
        # In a thin gap, too coarse a quadrature leaves an operator that is not positive.
        with suppress(linalg.LinAlgError):
            yield galerkin.resistances(shape, gap, both, _resolution(shape, gap, level))


def _change(shape: Shape, coarse: Array, fine: Array) -> float:
    """The largest relative change in any rigid motion's dissipation, or in any flow's loads."""
    ratios = linalg.eigvalsh(coarse[:3, :3], fine[:3, :3])
    # A fixed body's loads stay finite in contact, so lubrication must not set their scale.
    size = 0.5 * shape.aspect_ratio ** (-1 / 3) * max(shape.aspect_ratio, 1)
    motions = np.minimum(np.diag(fine)[:3], 8 * np.pi * np.array([size, size, size**3]))
    scales = np.sqrt(np.outer(motions, np.diag(fine)[3:]))
    return float(max(abs(ratios - 1).max(), abs((coarse - fine)[:3, 3:] / scales).max()))
