"""The terms that diverge as the gap closes, from Reynolds's equation at the nearest point.

The leading ones are those of Cox (1974), for any two curvatures. All are about the nearest point,
for the motions of `flows.MOTIONS`.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from partiforce.closures.form import Value, Vector
from partiforce.spheroid.stokes.algebra import Matrix, with_square
from partiforce.spheroid.stokes.shape import Shape


@dataclass(frozen=True)
class Film:
    curvatures: tuple[Value, Value]
    squeezing: Value  # times 1/gap; all below are times log(1/gap)
    shearing: Value
    pumping: tuple[Value, Value]  # of a motion that closes the gap ahead and opens it behind
    # The lift of sliding and of rolling, over `squeezing`: a leaning body's film is a wedge.
    wedge: tuple[Value, Value]

    @classmethod
    def of(cls, shape: Shape) -> Self:
        along, across = curvatures = shape.curvatures
        area, both = 2 * np.pi / np.sqrt(along * across), along + across
        pressures = 12 / (2 * both + along), 12 / (2 * both + across)
        slope, rolling = shape.lean / shape.reach, pressures[0] * (both + along) / 2
        return cls(
            curvatures,
            6 * area / both,
            area,
            (area * pressures[0] / along, area * pressures[1] / across),
            (slope * along * (1 - rolling / 2), -slope * rolling),
        )

    def added_to(
        self, blocks: list[Matrix], inverse: Value, shear: Value, pump: Value, wedge: Vector
    ) -> list[Matrix]:
        """Only squares are added, so a positive definite matrix stays so.

        `inverse` stands for 1/gap, and `shear` and `pump` for log(1/gap). `wedge` is the film's
        own, times the ratio of the two.
        """
        even = with_square(blocks[0], inverse * self.squeezing, (1, *wedge))
        found: list[Matrix] = []
        for block, curvature, pumping in zip(
            (even, blocks[1]), self.curvatures, self.pumping, strict=True
        ):
            sheared = with_square(block, shear * self.shearing, (0, 1, 0))
            found.append(with_square(sheared, pump * pumping, (0, curvature / 2, 1)))
        return found
