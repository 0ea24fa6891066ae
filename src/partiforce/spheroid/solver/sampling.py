"""The finite-element flow as values on small straight tetrahedra, which any viewer can read."""

from itertools import permutations, product
from typing import Any

import ngsolve as ng
import numpy as np

from partiforce.numerics.arrays import Array, Indices
from partiforce.numerics.field import Field
from partiforce.spheroid.geometry import Body
from partiforce.spheroid.solver.mesh import right_handed

_DIVISIONS = 3  # of each edge, as many as the elements' order


def sample(flow: Any, body: Body, re_s: float) -> Field:
    """The whole box: `velocity` in units of K D, and `pressure` in units of ρ K² D²."""
    mesh, (disturbance, pressure) = flow.space.mesh, flow.components
    columns = ng.CF((ng.x, ng.y, ng.z, disturbance + ng.CF((ng.y, 0, 0)), pressure / re_s))
    tables, cells, count = [], [], 0
    for region, shape in (("bulk", ng.TET), ("skin", ng.PRISM)):
        nodes, pieces = _lattice(is_prism=shape == ng.PRISM)
        rule = ng.IntegrationRule([tuple(node) for node in nodes], [0] * len(nodes))
        tables.append(columns(mesh.MapToAllElements({shape: rule}, mesh.Materials(region))))
        starts = np.arange(count, count := count + len(tables[-1]), len(nodes))
        cells.append((starts[:, None, None] + pieces).reshape(-1, 4))
    table = np.vstack(tables)
    values = {"velocity": table[:, 3:6], "pressure": table[:, 6]}
    field = Field(table[:, :3], "tetra", np.vstack(cells), values)
    if body.is_symmetric:
        field.points[abs(field.points[:, 2]) < 1e-5, 2] = 0
        field = field.with_image()
    return _welded(field)


def _welded(field: Field) -> Field:
    """Merges the points that neighbouring elements each gave."""
    _, first, numbers = np.unique(
        field.points.round(9) + 0.0, axis=0, return_index=True, return_inverse=True
    )
    points = field.points[first]
    values = {name: value[first] for name, value in field.values.items()}
    return Field(points, "tetra", right_handed(points, numbers[field.cells]), values)


def _lattice(*, is_prism: bool) -> tuple[Array, Indices]:
    """Kuhn's split of a cube, kept where a ≥ b (a prism) or a ≥ b ≥ c (a tetrahedron)."""
    origins = np.array(list(product(range(_DIVISIONS), repeat=3)))
    walks = np.array([np.tril(np.ones((4, 3)), -1)[:, order] for order in permutations(range(3))])
    corners = (origins[:, None, None] + walks).reshape(-1, 4, 3) / _DIVISIONS
    a, b, c = corners.mean(axis=1).T
    corners = corners[(a > b) & (is_prism | (b > c))]
    nodes, pieces = np.unique(corners.reshape(-1, 3), axis=0, return_inverse=True)
    a, b, c = nodes.T
    return np.column_stack([a - b, b if is_prism else b - c, c]), pieces.reshape(-1, 4)
