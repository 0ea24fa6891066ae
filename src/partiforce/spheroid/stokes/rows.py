"""The solver's rows as tensors about the centre, in the body's frame."""

from collections.abc import Mapping, Sequence

import numpy as np

from partiforce.closures.form import Value
from partiforce.numerics.arrays import Array
from partiforce.spheroid.stokes import algebra, flows
from partiforce.spheroid.stokes.body import Body
from partiforce.spheroid.stokes.flows import MOTIONS, column
from partiforce.spheroid.stokes.moving import about_centre

Rows = Mapping[str, Array]


def solved_matrix(rows: Rows) -> Array:
    """Each row's 6×6 resistance."""
    blocks: list[algebra.Matrix] = [
        [[rows[column(a, b)] for a in own] for b in own] for own in MOTIONS
    ]
    return as_array(about_centre(body := Body.of_rows(rows), blocks), body)


def solved_loads(rows: Rows, flow: str) -> Array:
    """Each row's force and torque on the body, held fixed in this flow."""
    block = int(flow in flows.FLOWS[1])
    loads = flows.loads_in(rows, block, flow)
    return stacked(algebra.applied(Body.of_rows(rows).to_centre[block], loads))


def as_array(matrix: algebra.Matrix, body: Body) -> Array:
    return np.stack([stacked([entry + 0 * body.gap for entry in row]) for row in matrix], axis=1)


def stacked(parts: Sequence[Value]) -> Array:
    return np.stack(np.broadcast_arrays(*parts), axis=-1).astype(float)
