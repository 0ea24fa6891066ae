"""The Stokes resistance as whole tensors about the centre, in the axes of the wall."""

from dataclasses import replace

import numpy as np

from partiforce.closures import form as known
from partiforce.closures.form import Fitted, Function, Value, Vector
from partiforce.spheroid.stokes import algebra, flows
from partiforce.spheroid.stokes.algebra import Matrix
from partiforce.spheroid.stokes.body import MIN_GAP, Body, unless_sphere
from partiforce.spheroid.stokes.closure import COLUMNS, CURVED, MOVING, SHEARED, shape_margins
from partiforce.spheroid.stokes.fixed import wall_loads
from partiforce.spheroid.stokes.moving import about_centre, motion_blocks, strain_loads
from partiforce.spheroid.stokes.shape import Shape
from partiforce.study import Column

_MAX_LEVER = 1e5  # beyond this height the wall adds less to a strain's loads than rounding would
# A rate of strain's product with each of these is the amount of that flow in it.
_AMOUNTS = {
    "spread": ((1 / 6, 0, 0), (0, -1 / 3, 0), (0, 0, 1 / 6)),
    "stretch": ((0.5, 0, 0), (0, 0, 0), (0, 0, -0.5)),
    "skew": ((0, 0, 0.5), (0, 0, 0), (0.5, 0, 0)),
    "shear_x": ((0, 1, 0), (1, 0, 0), (0, 0, 0)),
    "shear_z": ((0, 0, 0), (0, 0, 1), (0, 1, 0)),
}


def for_both(rotation: Matrix) -> Matrix:
    """The rotation of a force and a torque together."""
    return algebra.block_diagonal(rotation, rotation)


def _resistance(
    moving: Fitted, sheared: Fitted, gap: Value, alpha_h: Value, alpha_v: Value, ratio: Value
) -> dict[str, Value]:
    body = Body.of(Shape.tilted(ratio, unless_sphere(ratio) * alpha_v), gap)
    sums, shear_sums = MOVING.sums(body, moving), SHEARED.sums(body, sheared)
    blocks = motion_blocks(body, sums)
    matrix = about_centre(body, blocks)

    loads: dict[str, Vector] = {}
    for block, names in enumerate(flows.STRAINS):
        for name in names:
            # About the centre, the same strain lacks this uniform flow.
            x, y, z = flows.strain_velocity(name, body.shape)
            uniform = algebra.applied(blocks[block], (0, z, 0) if block else (y, x, 0))
            own = algebra.minus(strain_loads(body, sums, block, name), uniform)
            loads[name] = algebra.applied(body.to_centre[block], own)
    lever = np.minimum(body.height, _MAX_LEVER)
    for name, rigid in (
        ("shear_x", (lever, 0, 0, 0, 0, -0.5)),
        ("shear_z", (0, 0, lever, 0.5, 0, 0)),
    ):
        near, far = algebra.applied(matrix, rigid), algebra.applied(body.far.matrix, rigid)
        torque = body.far.strain_torque([algebra.scaled(0.5, row) for row in _AMOUNTS[name]])
        added = wall_loads(body, {name: lever}, shear_sums)
        loads[name] = algebra.plus(algebra.minus(far, near), added, (0, 0, 0, *torque))

    turn = unless_sphere(ratio) * alpha_h * (np.pi / 180)
    cos, sin = np.cos(turn), np.sin(turn)
    rotation = (cos, 0, -sin), (0, 1, 0), (sin, 0, cos)
    both = for_both(rotation)
    turned = algebra.transposed([algebra.applied(both, loads[name]) for name in _AMOUNTS])
    amounts = [
        own if name == "spread" else algebra.congruent(rotation, own)
        for name, own in _AMOUNTS.items()
    ]
    zero = 0 * cos

    def filled(own: Matrix) -> Matrix:
        return [[zero if algebra.is_zero(entry) else entry for entry in row] for row in own]

    strain = [filled(algebra.symmetric_sum(load, amounts)) for load in turned]
    margins = {"gap": known.margin(gap, MIN_GAP, np.inf), **shape_margins(body)}
    return {"matrix": filled(algebra.congruent(both, matrix)), "strain": strain, "margins": margins}


RESISTANCE = Function(
    "resistance",
    "(F, T) = matrix (u - U, omega - Omega) + strain : E, with unit viscosity and diameter.",
    dict.fromkeys(("gap", "alpha_h", "alpha_v", "aspect_ratio"), ""),
    _resistance,
    uses=(MOVING.name, SHEARED.name),
    columns=(COLUMNS[0], Column("alpha_h", -np.inf, np.inf), *COLUMNS[1:]),
    may_be_infinite=("gap",),
    tensors={"matrix": (6, 6), "strain": (6, 3, 3)},
)
MOVING_CLOSURE = replace(MOVING.closure, further=(RESISTANCE,))
SHEARED_CLOSURE, CURVED_CLOSURE = SHEARED.closure, CURVED.closure
