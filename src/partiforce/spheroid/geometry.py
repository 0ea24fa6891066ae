"""The body and the box around it. Lengths are in volume-equivalent diameters."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from partiforce.numerics.arrays import Array
from partiforce.study import Case

BOTH_HALVES = (2, 2, 0, 0, 0, 2)  # times the force and torque on one half, in a mirrored flow


def semi_axes(aspect_ratio: ArrayLike) -> tuple[Array, Array]:
    """The semi-axis of symmetry, and the equatorial one."""
    minor = 0.5 / np.cbrt(np.asarray(aspect_ratio, dtype=float))
    return minor * np.asarray(aspect_ratio, dtype=float), minor


def centre_height(gap: ArrayLike, alpha_v: ArrayLike, aspect_ratio: ArrayLike) -> Array:
    major, minor = semi_axes(aspect_ratio)
    tilt = np.radians(alpha_v)
    height: Array = np.add(gap, np.hypot(major * np.sin(tilt), minor * np.cos(tilt)))
    return height


def major_axis(alpha_h: ArrayLike, alpha_v: ArrayLike) -> Array:
    """The unit vector along the axis of symmetry, with x, y and z on the first axis."""
    turn, tilt = np.broadcast_arrays(np.radians(alpha_h), np.radians(alpha_v))
    return np.array([np.cos(tilt) * np.cos(turn), np.sin(tilt), np.cos(tilt) * np.sin(turn)])


@dataclass(frozen=True)
class Body:
    gap: float
    alpha_h: float
    alpha_v: float
    aspect_ratio: float

    @classmethod
    def of(cls, case: Case) -> "Body":
        return cls(case.gap, case.alpha_h, case.alpha_v, case.aspect_ratio)

    @property
    def centre(self) -> Array:
        return np.array([0, centre_height(self.gap, self.alpha_v, self.aspect_ratio), 0])

    @property
    def axes(self) -> Array:
        """The three semi-axes as rows, that of symmetry first."""
        major, minor = semi_axes(self.aspect_ratio)
        along = major_axis(self.alpha_h, self.alpha_v)
        level = major_axis(self.alpha_h + 90, 0)
        return np.array([major * along, minor * level, minor * np.cross(along, level)])

    def distance(self, points: Array) -> Array:
        """How far each point is from the surface: exact near it, an estimate further out."""
        arms = points - self.centre
        lengths = np.linalg.norm(self.axes, axis=1)
        local = arms @ self.axes.T / lengths
        # Newton's method for the d that puts the point on the ellipsoid of semi-axes `lengths` + d.
        distance: Array = np.maximum(np.linalg.norm(arms, axis=1) - lengths.max(), 0)
        for _ in range(6):
            grown = lengths + distance[:, None]
            terms = (local / grown) ** 2
            distance = np.maximum(
                distance + (terms.sum(axis=1) - 1) / (2 * (terms / grown).sum(axis=1)), 0
            )
        return distance

    @property
    def is_symmetric(self) -> bool:
        """Whether the plane z = 0 mirrors the body into itself."""
        across = abs(major_axis(self.alpha_h, self.alpha_v)[2])
        sideways = self.alpha_h % 180 == 90 and self.alpha_v % 180 == 0
        return bool(self.aspect_ratio == 1 or across < 1e-12 or sideways)


@dataclass(frozen=True)
class Box:
    upstream: float
    downstream: float
    height: float
    half_width: float
    free_slip_top: bool  # otherwise the top carries the stress of the undisturbed shear

    def corners(self, *, half: bool) -> tuple[Array, Array]:
        low = [-self.upstream, 0, 0 if half else -self.half_width]
        high = [self.downstream, self.height, self.half_width]
        return np.array(low, dtype=float), np.array(high, dtype=float)

    def scaled(self, factor: float) -> "Box":
        lengths = self.upstream, self.downstream, self.height, self.half_width
        upstream, downstream, height, half_width = (factor * length for length in lengths)
        return Box(upstream, downstream, height, half_width, self.free_slip_top)


DOMAINS = {
    "large": Box(100, 150, 100, 100, free_slip_top=False),
    "doubled": Box(200, 300, 200, 200, free_slip_top=False),
    "paper": Box(15, 45, 20, 10, free_slip_top=True),
}
