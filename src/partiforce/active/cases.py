"""The swimmers of the paper's synthetic fields. Lengths are in cells of its 128² grid."""

import math

import numpy as np

from partiforce.numerics.arrays import Array

# An array of swimmers has a row for each, with these columns; theta is in radians.
PARAMETERS = ("x", "y", "theta", "stresslet", "source_dipole")

RADIUS = 8.0
WINDOW = 128.0
PERIOD = 1024.0
MARGIN = 20.0
STRESSLETS = (6400.0, 9600.0)
SOURCE_DIPOLES = (12000.0, 16000.0)


def random_swimmers(count: int, rng: np.random.Generator, window: float = WINDOW) -> Array:
    """Swimmers in distinct squares of the window, each MARGIN or more from its square's edge."""
    across = math.ceil(math.sqrt(count))
    side = window / across
    corners = side * np.column_stack(np.divmod(rng.permutation(across**2)[:count], across))
    return np.column_stack(
        [
            corners + rng.uniform(MARGIN, side - MARGIN, (count, 2)),
            np.radians(rng.integers(360, size=count)),
            rng.uniform(*STRESSLETS, count),
            rng.uniform(*SOURCE_DIPOLES, count),
        ]
    )
