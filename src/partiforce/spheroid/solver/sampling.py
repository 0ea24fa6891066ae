"""The finite-element flow as values on small straight tetrahedra, which any viewer can read."""

from itertools import permutations, product

import numpy as np

from partiforce.numerics.arrays import Array, Indices
from partiforce.numerics.field import Field
from partiforce.spheroid.solver.elements import PRISM
from partiforce.spheroid.solver.equations import Equations
from partiforce.spheroid.solver.mesh import right_handed

_DIVISIONS = 4  # of each edge, as many as the elements' order


def sample(equations: Equations, state: Array) -> Field:
    """The whole box, as seen from the centre: `velocity` in units of K D, and `pressure` in units
    of ρ K² D². Without shear, ν/D² stands for K."""
    motion, mesh, order = equations.motion, equations.numbering.mesh, equations.order
    (w, p), unit = equations.flow(state), motion.shear or 1
    tables, cells, count = [], [], 0
    for element, numbers in equations.numbering.numbers.items():
        nodes, pieces = _lattice(is_prism=element is PRISM)
        modes, pressures = element.values(nodes, order), element.count(order - 1)
        places = mesh.places(element, nodes)
        arms = places - mesh.layout.body.centre[:, None, None]
        velocity = motion.undisturbed(arms) + motion.reynolds * modes @ w[:, numbers]
        if element is PRISM:  # the elements meet the body's velocity only on average
            on_body = (nodes[:, :1] == 0) & (mesh.depths[mesh.cells[PRISM][:, 0]] == 1)
            velocity[:, on_body] = np.cross(motion.spin, arms[:, on_body], axis=0)
        pressure = motion.reynolds * modes[:, :pressures] @ p[numbers[:pressures]]
        tables.append(np.array([*places, *velocity / unit, pressure / unit**2]).T.reshape(-1, 7))
        starts = np.arange(count, count := count + len(tables[-1]), len(nodes))
        cells.append((starts[:, None, None] + pieces).reshape(-1, 4))
    table = np.vstack(tables)
    values = {"velocity": table[:, 3:6], "pressure": table[:, 6]}
    field = Field(table[:, :3], "tetra", np.vstack(cells), values)
    return _welded(field.with_image() if mesh.layout.is_mirrored else field)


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
    return np.column_stack([c, a - b, b] if is_prism else [a - b, b - c, c]), pieces.reshape(-1, 4)
