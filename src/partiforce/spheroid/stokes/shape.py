"""A tilted spheroid as the wall sees it. Lengths are in volume-equivalent diameters.

In the body's frame the axis lies in the plane z = 0, which mirrors the body into itself. From the
nearest point, the surface is the unit sphere (s₁, t, s₃) under the map

    x = along·s₁ + lean·(1 − t),    y = reach·(1 − t),    z = across·s₃.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from partiforce.closures.form import Value


@dataclass(frozen=True)
class Shape:
    aspect_ratio: Value
    cos: Value  # of the axis's tilt from the wall
    sin: Value
    reach: Value  # the centre's height above the nearest point
    lean: Value  # and its distance from that point along x
    along: Value  # the semi-axes of the level section through the centre
    across: Value

    @classmethod
    def of(cls, aspect_ratio: Value, cos: Value, sin: Value) -> Self:
        radius = 0.5 * aspect_ratio ** (-1 / 3)
        stretch = np.sqrt(cos * cos + aspect_ratio * aspect_ratio * sin * sin)
        lean = radius * (aspect_ratio * aspect_ratio - 1) * sin * cos / stretch
        along = radius * aspect_ratio / stretch
        return cls(aspect_ratio, cos, sin, radius * stretch, lean, along, radius)

    @classmethod
    def tilted(cls, aspect_ratio: Value, alpha_v: Value) -> Self:
        tilt = alpha_v * (np.pi / 180)
        return cls.of(aspect_ratio, np.cos(tilt), np.sin(tilt))

    @property
    def curvatures(self) -> tuple[Value, Value]:
        """At the nearest point, along x and along z."""
        return self.reach / (self.along * self.along), self.reach / (self.across * self.across)
