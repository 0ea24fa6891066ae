"""The motions and the ambient flows whose loads make a row, in the body's frame of `Shape`.

Mirroring z splits them into an even and an odd block, which do not couple. Each block has three
rigid motions about the nearest point, and as many loads: the force or the torque that works on
each. `roll_x` rolls the body towards +x.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from partiforce.spheroid.stokes.algebra import applied
from partiforce.spheroid.stokes.shape import Shape

Sums = Mapping[str, Any]  # a closure's fitted sums, by the column that each one decides

MOTIONS = ("normal", "slide_x", "roll_x"), ("spin", "slide_z", "roll_z")
# Linear strains in the wall's plane, about the nearest point. With the two shears they make five.
STRAINS = ("spread", "stretch"), ("skew",)
# Simple shear, of unit velocity at the centre.
SHEARS = ("shear_x",), ("shear_z",)
# Stokes flows that stick to the wall. At the centre each has one part of the velocity or of its
# gradient, and no other; with the shears they make up any such pair.
CURVED = (
    ("bend_x", "tip_x", "lift_off", "wall_spread", "wall_stretch"),
    ("bend_z", "tip_z", "wall_swirl", "wall_skew"),
)
FLOWS = tuple(sum(own, ()) for own in zip(MOTIONS, STRAINS, SHEARS, CURVED, strict=True))

STRAIN_RATES = {
    "spread": ((1, 0, 0), (0, -2, 0), (0, 0, 1)),
    "stretch": ((1, 0, 0), (0, 0, 0), (0, 0, -1)),
    "skew": ((0, 0, 1), (0, 0, 0), (1, 0, 0)),
}
# Along which axis each of these has unit velocity at the centre.
OF_UNIT_VELOCITY = {"shear_x": 0, "lift_off": 1, "shear_z": 2}
# The other flows that stick to the wall, with their ∂uᵢ/∂xⱼ there.
OF_UNIT_GRADIENT = {
    "bend_x": ((0, 1, 0), (0, 0, 0), (0, 0, 0)),
    "bend_z": ((0, 0, 0), (0, 0, 0), (0, 1, 0)),
    "tip_x": ((0, 0, 0), (1, 0, 0), (0, 0, 0)),
    "tip_z": ((0, 0, 0), (0, 0, 1), (0, 0, 0)),
    "wall_swirl": ((0, 0, 1), (0, 0, 0), (-1, 0, 0)),
    **{f"wall_{name}": rate for name, rate in STRAIN_RATES.items()},
}


def order(name: str) -> int:
    """A motion or flow goes as this multiple of the azimuth about the wall's normal."""
    return 1 if name.endswith(("_x", "_z")) else 2 if name.endswith(("stretch", "skew")) else 0


def strain_velocity(flow: str, shape: Shape) -> list[Any]:
    """At the centre, of one of the `STRAINS`."""
    return applied(STRAIN_RATES[flow], (shape.lean, shape.reach, 0))


def at_centre(flow: str, height: Any) -> tuple[list[int], Any]:
    """The velocity and its gradient, in a flow that sticks to the wall."""
    velocity = [int(OF_UNIT_VELOCITY.get(flow) == axis) for axis in range(3)]
    shear = [(0, 1 / height if velocity[axis] and axis != 1 else 0, 0) for axis in range(3)]
    return velocity, OF_UNIT_GRADIENT.get(flow, shear)


@cache
def column(load: str, flow: str) -> str:
    """The motions' own matrix is symmetric, so two of them have one column."""
    if any(flow in own and own.index(flow) < own.index(load) for own in MOTIONS):
        load, flow = flow, load
    return f"{load}_by_{flow}"


# Each column's block, load and flow.
ENTRIES = {
    column(load, flow): (block, row, place)
    for block in (0, 1)
    for place, flow in enumerate(FLOWS[block])
    for row, load in enumerate(MOTIONS[block])
    if row <= place
}


def velocities(shape: Shape, gap: float, x: Any, y: Any, z: Any) -> dict[str, tuple[Any, ...]]:
    """Each flow's three components, at points measured from the nearest one."""
    height = gap + shape.reach
    ahead, above = x - shape.lean, y - shape.reach  # of the centre
    rise = (y + gap) / height
    outwards = 3 * rise * above / height

    def tipping(level: Any) -> Any:
        return rise * (2 / 3 * above**2 - level**2) / height

    return {
        "normal": (0, 1, 0),
        "slide_x": (1, 0, 0),
        "slide_z": (0, 0, 1),
        "spin": (z, 0, -x),
        "roll_x": (y, -x, 0),
        "roll_z": (0, -z, y),
        "spread": (x, -2 * y, z),
        "stretch": (x, 0, -z),
        "skew": (z, 0, x),
        "shear_x": (rise, 0, 0),
        "shear_z": (0, 0, rise),
        "bend_x": (rise * above, 0, 0),
        "bend_z": (0, 0, rise * above),
        "tip_x": (tipping(ahead), rise**2 * ahead, 0),
        "tip_z": (0, rise**2 * z, tipping(z)),
        "lift_off": (outwards * ahead / height, rise**2 * (3 - 2 * rise), outwards * z / height),
        "wall_spread": ((rise + outwards) * ahead, -2 * rise**2 * above, (rise + outwards) * z),
        "wall_stretch": (rise * ahead, 0, -rise * z),
        "wall_swirl": (rise * z, 0, -rise * ahead),
        "wall_skew": (rise * z, 0, rise * ahead),
    }


def curved_amounts(rise: Any, gradient: Sequence[Sequence[Any]]) -> dict[str, Any]:
    """Of each of `CURVED`, to give the centre this velocity off the wall and this gradient.

    A gradient's trace, which no incompressible flow has, is dropped.
    """
    (xx, xy, xz), (yx, yy, yz), (zx, zy, zz) = gradient
    return {
        "lift_off": rise,
        "bend_x": xy,
        "bend_z": zy,
        "tip_x": yx,
        "tip_z": yz,
        "wall_spread": (xx + zz - 2 * yy) / 6,
        "wall_stretch": (xx - zz) / 2,
        "wall_skew": (xz + zx) / 2,
        "wall_swirl": (xz - zx) / 2,
    }


def loads_in(rows: Mapping[str, Any], block: int, flow: str) -> list[Any]:
    return [rows[column(load, flow)] for load in MOTIONS[block]]


def columns_of(block: int, loads: Mapping[str, Sequence[Any]]) -> dict[str, Any]:
    return {
        column(load, flow): value
        for flow, own in loads.items()
        for load, value in zip(MOTIONS[block], own, strict=True)
    }
