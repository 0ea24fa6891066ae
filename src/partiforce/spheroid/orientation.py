"""The range of orientations that a closure was trained on, up to the flow's symmetries.

A body is the same end for end, and its mirror image in z has the same loads but for their signs.
That leaves 0 ≤ α_H ≤ 90, with α_V on a circle of 180 degrees, where a range is an arc.
"""

from collections.abc import Mapping

import numpy as np

from partiforce.closures import form as known
from partiforce.closures.form import ROUNDING, Range, Value, Vector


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
