"""The range of orientations that a closure was trained on, up to the flow's symmetries.

A body is the same end for end, and its mirror image in z has the same loads but for their signs.
That leaves 0 ≤ α_H ≤ 90, with α_V on a circle of 180 degrees, where a range is an arc.
"""

from collections.abc import Mapping

import numpy as np

from partiforce.closures import form as known
from partiforce.closures.form import ROUNDING, Range, Value, Vector
from partiforce.numerics.arrays import Array
from partiforce.spheroid.cases import canonical
from partiforce.study import cases_from

_MAX_STEP = 60  # degrees, between tilts that go all round the circle


def orientation_ranges(inputs: Mapping[str, Array]) -> dict[str, Range]:
    """Of each angle that these rows do not cover whole. A sphere has none."""
    bodies = [canonical(case)[0] for case in cases_from(inputs) if case.aspect_ratio != 1]
    if not bodies:
        return {}
    ranges = {}
    turns = [body.alpha_h for body in bodies if body.alpha_v != 90]  # upright, it has no α_H
    if turns and known.span(turns) != (0, 90):
        ranges["alpha_h"] = known.span(turns)
    tilts = np.unique([body.alpha_v for body in bodies])
    steps = np.diff(tilts, prepend=tilts[-1] - 180).round(9)
    widest, ordered = int(steps.argmax()), np.sort(steps)
    # The arc leaves out the widest step, unless that is a step like the others.
    if ordered[-1] > _MAX_STEP or ordered[-1] > 2 * ordered[-2]:
        ranges["alpha_v"] = float(tilts[widest] - 180 * (widest > 0)), float(tilts[widest - 1])
    return ranges


def orientation_margins(
    ranges: Mapping[str, Range], axis: Vector, ratio: Value
) -> dict[str, Value]:
    """Of each angle that has a range. They use the axis alone, which a caller may have given."""
    x, y, z = axis
    margins = {}
    if "alpha_h" in ranges:
        low, high = np.radians(ranges["alpha_h"])
        margins["alpha_h"] = known.least(
            abs(z) * np.cos(low) - abs(x) * np.sin(low),
            abs(x) * np.sin(high) - abs(z) * np.cos(high),
        )
    if "alpha_v" in ranges:
        # On the arc, cos 2(α_V − middle) ≥ cos(width). The end with x ≥ 0 gives α_V its sign.
        low, high = np.radians(ranges["alpha_v"])
        even = (1 - 2 * y * y) * np.cos(low + high) - np.cos(high - low)
        odd = 2 * y * np.sqrt(np.maximum(1 - y * y, 0)) * np.sin(low + high)
        margins["alpha_v"] = np.maximum(known.least(even + odd, x), known.least(even - odd, -x))
    return {
        name: known.unless_zero(own, abs(ratio - 1)) + ROUNDING for name, own in margins.items()
    }
