"""A body's loads without inertia, by the boundary integrals, which are all but exact.

At low Re most of a mesh's error is that of its Stokes flow. With these loads it can be taken out,
which leaves even a small lift in proportion.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from partiforce.numerics.arrays import Array
from partiforce.spheroid.geometry import Body
from partiforce.spheroid.motion import Motion
from partiforce.spheroid.stokes.rows import solved_loads, solved_matrix

_TOLERANCE = 3e-4  # of the resolution before the one that is kept


@dataclass(frozen=True)
class CreepingLoads:
    resistance: Array
    in_shear: Array  # on the body at rest, for a unit rate
    height: float

    @classmethod
    def of(cls, body: Body) -> Self:
        from partiforce.spheroid.stokes import solver  # most sweeps never need it

        shape = {"gap": body.gap, "alpha_v": body.alpha_v, "aspect_ratio": body.aspect_ratio}
        solved = {**shape, **solver.solve(**shape, tolerance=_TOLERANCE).values}
        row = {name: np.array([value]) for name, value in solved.items()}
        cos, sin = np.cos(np.radians(body.alpha_h)), np.sin(np.radians(body.alpha_h))
        turn = np.kron(np.eye(2), [[cos, 0, -sin], [0, 1, 0], [sin, 0, cos]])
        sheared = cos * solved_loads(row, "shear_x")[0] - sin * solved_loads(row, "shear_z")[0]
        height = body.centre[1]
        return cls(turn @ solved_matrix(row)[0] @ turn.T, height * turn @ sheared, height)

    def __call__(self, motion: Motion) -> Array:
        velocity = [motion.shear * self.height, 0, 0] - motion.stream
        return np.asarray(
            motion.shear * self.in_shear - self.resistance @ [*velocity, *motion.spin]
        )
