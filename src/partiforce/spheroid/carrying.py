"""How the exact Stokes loads carry the closure in shear beyond its gaps and shapes, and to Re = 0.

The sums here are that closure's: in Stokes flow, forces over 3πμDU and torques over πμD³K/2.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from partiforce.closures import form as known
from partiforce.closures.form import ROUNDING, Fitted, Range, Value, Vector
from partiforce.spheroid.stokes import algebra
from partiforce.spheroid.stokes.algebra import Matrix
from partiforce.spheroid.stokes.body import Body, unless_sphere
from partiforce.spheroid.stokes.closure import SHEARED, shape_margins
from partiforce.spheroid.stokes.fixed import wall_loads
from partiforce.spheroid.stokes.flows import Sums
from partiforce.spheroid.stokes.shape import Shape

MAX_NEGLECTED = 0.01  # the share of the loads that inertia may have where only Stokes flow is known
_CREEPING = 0.01  # below this Re, by the height, the exact loads take over from the fitted ones
# Inertia hides a far wall as 1 − 0.6 Uh/ν at first (Vasseur & Cox 1977).
_SCREENING = 0.6


@dataclass(frozen=True)
class Pose:
    """A body in a stream along the wall, which runs along `stream` in the body's frame."""

    shape: Shape
    gap: Value  # negative if the body reaches through the wall
    stream: tuple[Value, Value]  # x and z, of unit length

    @classmethod
    def of_angles(cls, gap: Value, alpha_h: Value, alpha_v: Value, ratio: Value) -> Self:
        turn = unless_sphere(ratio) * alpha_h * (np.pi / 180)
        shape = Shape.tilted(ratio, unless_sphere(ratio) * alpha_v)
        return cls(shape, gap, (np.cos(turn), -np.sin(turn)))

    @cached_property
    def body(self) -> Body:
        return Body.of(self.shape, self.gap)

    @cached_property
    def to_stream(self) -> Matrix:
        x, z = self.stream
        return (x, 0, z), (0, 1, 0), (-z, 0, x)

    @property
    def axis(self) -> Vector:
        """With x downstream."""
        return algebra.applied(self.to_stream, (self.shape.cos, self.shape.sin, 0))


@dataclass(frozen=True)
class Base:
    """The Stokes loads on a fixed body in shear."""

    sheared: Fitted
    pose: Pose

    @cached_property
    def sums(self) -> Sums:
        return SHEARED.sums(self.pose.body, self.sheared)

    @cached_property
    def loads(self) -> list[Value]:
        """In the body's frame, for unit velocity at its centre."""
        body, (x, z) = self.pose.body, self.pose.stream
        gradient = (0, x / body.height, 0), (0, 0, 0), (0, z / body.height, 0)
        added = wall_loads(body, {"shear_x": x, "shear_z": z}, self.sums)
        return algebra.plus(body.far.loads((x, 0, z), gradient), added)

    def as_sums(self, height: Value) -> list[Value]:
        """With the shear rate K taken as the velocity over this height."""
        force = algebra.applied(self.pose.to_stream, self.loads[:3])
        roll, yaw, pitch = algebra.applied(self.pose.to_stream, self.loads[3:])
        torque = algebra.scaled(2 / np.pi * height, (-pitch, roll, yaw))
        return [*algebra.scaled(1 / (3 * np.pi), force), *torque]


def oseen_share(body: Body, re: Value) -> Value:
    """The share that inertia first adds to the drag (Brenner 1961), along the broadest side."""
    return re * body.far.greatest_drag / (16 * np.pi)


@dataclass(frozen=True)
class Carried:
    """The fitted sums are those of the nearest body in the trained `ranges`."""

    base: Base
    ranges: Mapping[str, Range]
    re: Value

    @cached_property
    def height(self) -> Value:
        """The body's, but no further from the wall than was trained."""
        body = self.base.pose.body
        return np.minimum(body.gap, self.ranges["gap"][1]) + body.shape.reach

    @cached_property
    def _shear(self) -> Value:
        """At a given Re, a body further out meets less shear."""
        return self.height / self.base.pose.body.height

    @cached_property
    def _exact(self) -> Value:
        """The share of the Stokes channels that the exact loads replace."""
        inertia = self.re * self.height / _CREEPING
        return 1 / (1 + inertia * inertia)

    def weighted(self, scale: Value, is_inertial: bool, needs_shear: bool) -> Value:
        """A channel's known factor."""
        scale = scale if is_inertial else scale * (1 - self._exact)
        return scale * self._shear if needs_shear else scale

    @cached_property
    def _stokes(self) -> tuple[list[Value], list[Value]]:
        """The exact sums of this body, and of the nearest trained one."""
        pose = self.base.pose
        ratio = known.clipped(pose.shape.aspect_ratio, *self.ranges["aspect_ratio"])
        shape = Shape.of(ratio, pose.shape.cos, pose.shape.sin)
        nearest = Pose(shape, known.clipped(pose.gap, *self.ranges["gap"]), pose.stream)
        trained = Base(self.base.sheared, nearest).as_sums(nearest.body.height * self._shear)
        return self.base.as_sums(self.height), trained

    def sums(self, fitted: Sequence[Value], torque_unit: Value) -> list[Value]:
        own, trained = self._stokes
        sums = algebra.plus(fitted, algebra.scaled(self._exact, trained))
        # What inertia has already hidden of the wall, a longer way to it cannot take off again.
        hidden = 1 - 1 / (1 + _SCREENING * self.re * self.height)
        reflected = 9 / 32 * own[0] * (1 - self._shear) / self.height
        force = algebra.minus(algebra.scaled(1 / (1 - hidden * reflected), own[:3]), trained[:3])
        # Inertia magnifies a force's change as it does the drag, and leaves a torque's as it is.
        torque = algebra.scaled(8 / self.height / torque_unit, algebra.minus(own[3:], trained[3:]))
        return algebra.plus(sums, [*algebra.scaled(sums[0] / trained[0], force), *torque])

    def margins(self, trained: Mapping[str, Value]) -> dict[str, Value]:
        """Where inertia can be neglected, the range is that of the Stokes loads."""
        pose = self.base.pose
        is_slow = MAX_NEGLECTED - oseen_share(pose.body, self.re)
        stokes = {"gap": pose.gap + ROUNDING, **shape_margins(pose.body)}
        return {
            name: np.maximum(trained[name], np.minimum(is_slow, own))
            for name, own in stokes.items()
        }
