"""How the particle and the fluid move, in units of the diameter D and of ν/D."""

from dataclasses import dataclass

import numpy as np

from partiforce.numerics.arrays import Array
from partiforce.spheroid.cases import fluid_speed
from partiforce.study import Case

_RADIUS = 0.5
_CREEPING = 1e-4


@dataclass(frozen=True)
class Motion:
    """As seen from the body's centre, which keeps its distance from the wall."""

    shear: float
    stream: Array  # the undisturbed fluid's velocity at the centre, less the particle's
    spin: Array

    @classmethod
    def of(cls, case: Case) -> "Motion":
        stream = np.array([fluid_speed(case.inputs) - case.re_x, 0, -case.re_z])
        return cls(case.re_s, stream, np.array([case.spin_x, case.spin_y, case.spin_z]))

    @property
    def reynolds(self) -> float:
        """Of the speed at which the surface moves through the undisturbed fluid."""
        turning = self.shear**2 + self.spin @ self.spin
        return float(np.sqrt(self.stream @ self.stream + _RADIUS**2 * turning))

    @property
    def is_symmetric(self) -> bool:
        """Whether the plane z = 0 mirrors it into itself."""
        return not (self.stream[2] or self.spin[:2].any())

    def unlikeness(self, other: "Motion") -> float:
        """How far the other's undisturbed flow is from this one's, as a share of it."""
        change = np.hypot(other.shear - self.shear, np.linalg.norm(other.stream - self.stream))
        return float(change / (np.hypot(self.shear, np.linalg.norm(self.stream)) + _CREEPING))

    def scaled(self, factor: float) -> "Motion":
        return Motion(factor * self.shear, factor * self.stream, factor * self.spin)

    def undisturbed(self, arms: Array) -> Array:
        """The fluid's velocity at these points from the centre, with x, y and z on axis 0."""
        found: Array = np.multiply.outer(self.stream, np.ones_like(arms[0]))
        found[0] += self.shear * arms[1]
        return found
