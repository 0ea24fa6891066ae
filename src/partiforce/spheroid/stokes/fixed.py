"""A fixed body's loads in flows that stick to the wall, from fitted sums and back.

They are those far from the wall, plus the sums in units of their usual sizes. None diverges.
"""

from collections.abc import Iterable, Mapping

import numpy as np

from partiforce.closures.form import Value
from partiforce.numerics.arrays import Array
from partiforce.spheroid.stokes import algebra, flows
from partiforce.spheroid.stokes.algebra import Matrix
from partiforce.spheroid.stokes.body import Body, from_block, in_block
from partiforce.spheroid.stokes.flows import MOTIONS, Sums, column

# These drive fluid under a flat body, which magnifies their loads.
_SQUEEZING = "lift_off", "wall_spread", "tip_x", "tip_z"


def wall_loads(body: Body, amounts: Mapping[str, Value], sums: Sums) -> list[Value]:
    """The force and the torque that the wall adds, in a sum of flows of these amounts."""
    found, flow_units = [], _flow_units(body, amounts)
    for block, (loads, units) in enumerate(zip(MOTIONS, _load_units(body), strict=True)):
        own = [flow for flow in flows.FLOWS[block] if flow in amounts]
        weights = [algebra.times(amounts[flow], flow_units[flow]) for flow in own]
        added = [algebra.dot(weights, [sums[column(load, flow)] for flow in own]) for load in loads]
        found.append(from_block(block, list(map(algebra.times, units, added))))
    return algebra.plus(*found)


def _load_units(body: Body) -> list[list[Value]]:
    push, turn = body.far.translation, body.far.rotation
    diagonals = (push[1][1], push[0][0], turn[2][2]), (turn[1][1], push[2][2], turn[0][0])
    return [[np.sqrt(entry) for entry in own] for own in diagonals]


def _flow_units(body: Body, names: Iterable[str]) -> dict[str, Value]:
    by_velocity, by_gradient = np.sqrt(body.far.drag), np.sqrt(body.far.tumbling)
    units = {name: by_velocity if name in flows.OF_UNIT_VELOCITY else by_gradient for name in names}
    if squeezing := [name for name in _SQUEEZING if name in units]:
        flatness = 1 + 0.2 * body.shape.along * body.shape.across / (body.height * body.height)
        units |= {name: units[name] * flatness for name in squeezing}
    return units


def to_columns(names: Matrix, body: Body, sums: Sums) -> dict[str, Value]:
    found: dict[str, Value] = {}
    for block, change in enumerate(body.from_centre):
        for flow in names[block]:
            far = body.far.loads(*flows.at_centre(flow, body.height))
            loads = algebra.plus(far, wall_loads(body, {flow: 1}, sums))
            found |= flows.columns_of(block, {flow: algebra.applied(change, loads)})
    return found


def from_columns(names: Matrix, body: Body, rows: Mapping[str, Array]) -> dict[str, Array]:
    found: dict[str, Value] = {}
    for block, units in enumerate(_load_units(body)):
        for flow, unit in _flow_units(body, names[block]).items():
            loads = algebra.applied(body.to_centre[block], flows.loads_in(rows, block, flow))
            far = body.far.loads(*flows.at_centre(flow, body.height))
            rest = in_block(block, algebra.minus(loads, far))
            found |= flows.columns_of(block, {flow: np.divide(rest, units) / unit})
    return found
