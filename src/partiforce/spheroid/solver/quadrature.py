"""Symmetric quadrature rules on simplices, in barycentric coordinates, with weights that sum to 1.

They have a third of the points of Gauss's product rules. The sources are Dunavant (1985) for
triangles, and Keast (1986) and Zhang, Cui & Liu (2009) for tetrahedra.
"""

from itertools import permutations

import numpy as np

from partiforce.numerics.arrays import Array

# By the number of vertices and the degree: a weight, and all but the last coordinate of a point.
# Every permutation of the point has that weight.
_ORBITS = {
    (3, 6): (
        (0.116786275726379, 0.249286745170910, 0.249286745170910),
        (0.050844906370207, 0.063089014491502, 0.063089014491502),
        (0.082851075618374, 0.053145049844817, 0.310352451033784),
    ),
    (3, 8): (
        (0.144315607677787, 1 / 3, 1 / 3),
        (0.095091634267285, 0.459292588292723, 0.459292588292723),
        (0.103217370534718, 0.170569307751760, 0.170569307751760),
        (0.032458497623198, 0.050547228317031, 0.050547228317031),
        (0.027230314174435, 0.008394777409958, 0.263112829634638),
    ),
    (4, 6): (
        (0.039922750258168, *[0.214602871259152] * 3),
        (0.010077211055321, *[0.040673958534611] * 3),
        (0.055357181543654, *[0.322337890142276] * 3),
        (0.048214285714286, 0.063661001875018, 0.063661001875018, 0.269672331458316),
    ),
    (4, 8): (
        (0.006397147779902, *[0.039675423070390] * 3),
        (0.040190448020966, *[0.314487800698096] * 3),
        (0.024307975504770, *[0.101986693062703] * 3),
        (0.054858892413697, *[0.184203696949192] * 3),
        (0.035719612234099, 0.063436287754540, 0.063436287754540, 0.436563712245460),
        (0.007183190697853, 0.021690162067728, 0.021690162067728, 0.719931922039466),
        (0.016372181945319, 0.204480080636796, 0.204480080636796, 0.580577190128809),
    ),
}


def simplex_rule(vertices: int, degree: int) -> tuple[Array, Array]:
    """Points, as rows, and weights that integrate polynomials of that degree exactly."""
    if vertices == 2:
        nodes, weights = np.polynomial.legendre.leggauss(degree // 2 + 1)
        return np.column_stack([1 - nodes, 1 + nodes]) / 2, weights / 2
    rows = [
        (weight, *point)
        for weight, *known in _ORBITS[vertices, max(degree, 6)]
        for point in sorted(set(permutations(np.round([*known, 1 - sum(known)], 12))))
    ]
    table = np.array(rows)
    return table[:, 1:], table[:, 0]
