"""The force and the torque in a caller's own axes and units, at rest or in motion.

Inside, lengths are in diameters and vectors are in the body's frame of `stokes.Shape`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from partiforce.closures import form as known
from partiforce.closures.arrays import Law
from partiforce.closures.form import ROUNDING, Fitted, Function, Value, Vector
from partiforce.errors import InputError
from partiforce.numerics.arrays import Array
from partiforce.spheroid.carrying import MAX_NEGLECTED, Base, Pose, oseen_share
from partiforce.spheroid.cases import COEFFICIENTS
from partiforce.spheroid.stokes import algebra, flows
from partiforce.spheroid.stokes.algebra import Matrix
from partiforce.spheroid.stokes.body import MAX_GAP, MIN_GAP, Body, unless_sphere
from partiforce.spheroid.stokes.closure import CURVED, MOVING, SHEARED, shape_margins
from partiforce.spheroid.stokes.far import spin_of
from partiforce.spheroid.stokes.fixed import wall_loads
from partiforce.spheroid.stokes.moving import about_centre, motion_blocks
from partiforce.spheroid.stokes.shape import Shape
from partiforce.spheroid.stokes.tensors import for_both
from partiforce.study import Column

Margins = Mapping[str, Value]
# The closure in shear: from its weights, its base and Re_s to Re times each coefficient.
ShearLaw = Callable[[Fitted, Base, Value], tuple[list[Value], Margins]]

_TINY = 1e-150


@dataclass(frozen=True)
class _Placed:
    frame: Matrix  # the body's x, y and z, in the caller's axes
    shape: Shape
    height: Value
    margins: Margins

    @classmethod
    def of(cls, axis: Vector, wall_normal: Vector, height: Value, ratio: Value) -> Self:
        up, along = known.direction(wall_normal), known.direction(axis)
        # A zero axis or normal has no direction.
        margins = {"axis": known.length(along) - 0.5, "wall_normal": known.length(up) - 0.5}
        along = algebra.scaled(unless_sphere(ratio), along)
        side = known.cross(along, up)
        # For a sphere or an upright body any side will do.
        for spare in (0, up[2], -up[1]), (-up[2], 0, up[0]):
            side = algebra.plus(side, algebra.scaled(_if_lacking(side), spare))
        ahead = known.direction(known.cross(up, side))
        sin = known.dot(along, up)
        cos = known.dot(along, ahead) + _if_lacking(along)
        frame = ahead, up, known.cross(ahead, up)
        return cls(frame, Shape.of(ratio, cos, sin), np.minimum(height, MAX_GAP), margins)

    def in_stream(self, velocity: Vector) -> tuple[Pose, Value]:
        """With the speed along the wall."""
        x, _, z = velocity
        speed = known.length((x, z))
        stream = algebra.scaled(1 / np.maximum(speed, _TINY), (x + _TINY * _if_zero(speed), z))
        return Pose(self.shape, self.height - self.shape.reach, (stream[0], stream[1])), speed

    def results(self, loads: Vector, viscosity: Value, diameter: Value) -> dict[str, Value]:
        back, unit = algebra.transposed(self.frame), viscosity * diameter
        return {
            "force": algebra.scaled(unit, algebra.applied(back, loads[:3])),
            "torque": algebra.scaled(unit * diameter, algebra.applied(back, loads[3:])),
        }


def _if_lacking(vector: Vector) -> Value:
    """1 for no vector, and 0 for one that is longer than rounding could leave."""
    return np.maximum(1 - 1e24 * known.dot(vector, vector), 0)


def _if_zero(size: Value) -> Value:
    return np.maximum(1 - size / _TINY, 0)


def _in_shear(law: ShearLaw, fitted: Fitted, base: Base, re: Value) -> tuple[list[Value], Margins]:
    """The loads on a fixed body, with inertia, for unit velocity at its centre."""
    (cd, cl, cs, cm, roll, yaw), margins = law(fitted, base, re / base.pose.body.height)
    back = algebra.transposed(base.pose.to_stream)
    force = algebra.scaled(np.pi / 8, algebra.applied(back, (cd, cl, cs)))
    return [*force, *algebra.scaled(np.pi / 16, algebra.applied(back, (roll, yaw, -cm)))], margins


def _at_rest(
    law: ShearLaw,
    fitted: Fitted,
    sheared: Fitted,
    axis: Vector,
    wall_normal: Vector,
    distance: Value,
    shear: Vector,
    diameter: Value,
    aspect_ratio: Value,
    density: Value,
    viscosity: Value,
) -> dict[str, Value]:
    placed = _Placed.of(axis, wall_normal, distance / diameter, aspect_ratio)
    pose, speed = placed.in_stream(algebra.applied(placed.frame, algebra.scaled(distance, shear)))
    re = speed * diameter * density / viscosity
    loads, margins = _in_shear(law, fitted, Base(sheared, pose), re)
    results = placed.results(algebra.scaled(speed, loads), viscosity, diameter)
    return {**results, "margins": {**margins, **placed.margins}}


def _in_flow(
    law: ShearLaw,
    fitted: Fitted,
    sheared: Fitted,
    curved: Fitted,
    moving: Fitted,
    axis: Vector,
    wall_normal: Vector,
    distance: Value,
    fluid_velocity: Vector,
    velocity_gradient: Matrix,
    velocity: Vector,
    angular_velocity: Vector,
    diameter: Value,
    aspect_ratio: Value,
    density: Value,
    viscosity: Value,
) -> dict[str, Value]:
    placed = _Placed.of(axis, wall_normal, distance / diameter, aspect_ratio)
    own = partial(algebra.applied, placed.frame)
    flow, motion, spin = own(fluid_velocity), own(velocity), own(angular_velocity)
    spin = algebra.scaled(diameter, spin)
    turned = algebra.transposed([own(algebra.scaled(diameter, row)) for row in velocity_gradient])
    gradient = algebra.transposed([own(column) for column in turned])
    pose, speed = placed.in_stream(flow)
    base, body, re_per_speed = Base(sheared, pose), pose.body, diameter * density / viscosity

    # The flow is a simple shear, and others that stick to the wall and so squeeze no false film.
    shear = algebra.scaled(1 / placed.height, (flow[0], 0, flow[2]))
    rest = [
        [x, algebra.minus([y], [part])[0], z]
        for (x, y, z), part in zip(gradient, shear, strict=True)
    ]
    amounts = flows.curved_amounts(flow[1], rest)
    added = wall_loads(body, amounts, CURVED.sums(body, curved))
    loads = algebra.plus(body.far.loads((0, flow[1], 0), rest), added)

    # Inertia is known for a fixed body in simple shear, and counts as far as the flow is one.
    bend = known.length((rest[0][1], rest[2][1])) * placed.height
    unlike = np.minimum(bend / np.maximum(speed, _TINY), 1)
    unlike = np.maximum(unlike * unlike, known.clipped(2 * placed.height / MAX_GAP - 1, 0, 1))
    inertial, trained = _in_shear(law, fitted, base, speed * re_per_speed)
    in_shear = algebra.scaled(speed * (1 - unlike), inertial)
    loads = algebra.plus(loads, in_shear, algebra.scaled(speed * unlike, base.loads))

    blocks = motion_blocks(body, MOVING.sums(body, moving))
    for block, to_centre in zip(blocks, body.to_centre, strict=True):
        at_nearest = algebra.applied(algebra.transposed(to_centre), (*motion, *spin))
        loads = algebra.minus(loads, algebra.applied(to_centre, algebra.applied(block, at_nearest)))
    resistance = algebra.congruent(
        for_both(algebra.transposed(placed.frame)), about_centre(body, blocks)
    )
    units = [viscosity * diameter]
    units += [units[0] * diameter, units[0] * diameter * diameter]

    slip = algebra.minus((unlike * flow[0], flow[1], unlike * flow[2]), motion)
    for row, part in zip(rest, shear, strict=True):
        row[1] = algebra.total(row[1], algebra.times(unlike, part))
    margins = {name: known.unless_zero(m, speed * (1 - unlike)) for name, m in trained.items()}
    is_moving = known.length((*motion, *spin))
    gap = np.minimum(pose.gap + ROUNDING, known.unless_zero(pose.gap - MIN_GAP, is_moving))
    for name, margin in {"gap": gap, **shape_margins(body)}.items():
        margins[name] = np.minimum(margins[name], margin)
    return {
        **placed.results(loads, viscosity, diameter),
        "resistance": [
            [units[i // 3 + j // 3] * entry for j, entry in enumerate(row)]
            for i, row in enumerate(resistance)
        ],
        "margins": margins | _creeping(body, re_per_speed, slip, spin, rest) | dict(placed.margins),
    }


def _creeping(
    body: Body, re_per_speed: Value, slip: Vector, spin: Vector, gradient: Matrix
) -> dict[str, Value]:
    """The margins of what enters through Stokes flow alone, by the first effects of inertia."""
    length = 2 * body.shape.across * np.maximum(body.shape.aspect_ratio, 1)
    speed, rate = known.length(slip), known.length([part for row in gradient for part in row])
    # A sphere's lift over its drag is Re/24 by its spin (Rubinow & Keller 1961), and 0.171 √Re by
    # the shear (Saffman 1965), unless the wall is nearer than that wake is long.
    by_turning = re_per_speed * length * length / 24
    wake = np.sqrt(rate * re_per_speed)
    saffman = 0.171 * length * wake * np.minimum(wake * body.height, 1)
    of_slip = speed / np.maximum(speed + rate * length, _TINY)
    shares = {
        "velocity": oseen_share(body, speed * re_per_speed),
        "angular_velocity": by_turning * known.length(algebra.minus(spin, spin_of(gradient))),
        "velocity_gradient": np.maximum(by_turning * rate, saffman * of_slip),
    }
    return {name: MAX_NEGLECTED - share for name, share in shares.items()}


_PLACE = {
    "axis": "of symmetry, of any length",
    "wall_normal": "from the wall into the fluid, of any length",
    "distance": "from the wall to the centre",
}
_MATTER = {
    "diameter": "of the sphere of equal volume",
    "aspect_ratio": "along the axis over across it: below 1 is a disc",
    "density": "of the fluid",
    "viscosity": "dynamic",
}
_COLUMNS = tuple(Column(name, 0, np.inf, excludes_low=True) for name in ("distance", *_MATTER))
_VECTORS = "axis", "wall_normal", "force", "torque"


def _simple_shear(wall_normal: Vector, distance: Value, shear: Vector) -> dict[str, Value]:
    up = known.direction(wall_normal)
    rate = algebra.minus(shear, algebra.scaled(known.dot(shear, up), up))
    return {
        "velocity": algebra.scaled(np.minimum(distance, 1 / _TINY), rate),
        "gradient": [algebra.scaled(part, up) for part in rate],
        "margins": {"distance": known.unless_zero(1 / _TINY - distance, sum(map(abs, rate)))},
    }


_SIMPLE_SHEAR = Law(
    Function(
        "simple_shear",
        "",
        dict.fromkeys(("wall_normal", "distance", "shear"), ""),
        _simple_shear,
        uses=(),
        columns=_COLUMNS,
        vectors=("wall_normal", "shear", "velocity"),
        may_be_infinite=("distance",),
        tensors={"gradient": (3, 3)},
    )
)


def simple_shear(
    wall_normal: ArrayLike, distance: ArrayLike, shear: ArrayLike
) -> tuple[Array, Array]:
    """The fluid's velocity and its gradient. Any part of `shear` along the normal is dropped."""
    flow = _SIMPLE_SHEAR(wall_normal, distance, shear)
    if not flow["in_range"].all():
        reason = "give fluid_velocity and velocity_gradient in its place"
        raise InputError(f"at an infinite distance, shear means an infinite velocity: {reason}")
    return flow["velocity"], flow["gradient"]


def at_rest(law: ShearLaw) -> Function:
    return Function(
        "force_and_torque",
        "The force on a spheroid at rest, and the torque about its centre, in your own axes.",
        {
            **_PLACE,
            "shear": "the undisturbed velocity at the centre, over that distance",
            **_MATTER,
        },
        partial(_at_rest, law),
        uses=("loads", SHEARED.name),
        columns=_COLUMNS,
        vectors=(*_VECTORS, "shear"),
        needs=COEFFICIENTS,
    )


def in_flow(law: ShearLaw) -> Function:
    flow = {
        "fluid_velocity": "undisturbed, at the centre, relative to the wall",
        "velocity_gradient": "there: du_i/dx_j, with i as its first index",
        "velocity": "of the centre, relative to the wall",
        "angular_velocity": "of the particle",
    }
    return Function(
        "force_in_flow",
        "The same for a spheroid that moves in any flow, with its resistance to that motion.",
        {**_PLACE, **flow, **_MATTER},
        partial(_in_flow, law),
        uses=("loads", SHEARED.name, CURVED.name, MOVING.name),
        columns=_COLUMNS,
        vectors=(*_VECTORS, "fluid_velocity", "velocity", "angular_velocity"),
        may_be_infinite=("distance",),
        needs=COEFFICIENTS,
        tensors={"velocity_gradient": (3, 3), "resistance": (6, 6)},
    )
