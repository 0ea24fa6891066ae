"""A solved flow, sampled on a mesh."""

from dataclasses import dataclass

import numpy as np

from partiforce.numerics.arrays import Array, Indices


@dataclass(frozen=True)
class Field:
    points: Array  # (n, 3)
    cell_type: str  # as meshio names it: "tetra", "quad", ...
    cells: Indices
    values: dict[str, Array]  # at the points: scalars (n,), vectors (n, 3), tensors (n, 3, 3)

    def mirrored(self) -> "Field":
        """The image of a field of tetrahedra in the plane z = 0."""
        flip = np.array([1.0, 1.0, -1.0])
        signs = {1: np.ones(1), 2: flip, 3: np.outer(flip, flip)}
        values = {name: value * signs[value.ndim] for name, value in self.values.items()}
        return Field(self.points * flip, self.cell_type, self.cells[:, [1, 0, 2, 3]], values)

    def with_image(self) -> "Field":
        """The whole of a field that was solved for z ≥ 0."""
        image = self.mirrored()
        cells = np.vstack([self.cells, image.cells + len(self.points)])
        values = {name: np.concatenate([v, image.values[name]]) for name, v in self.values.items()}
        return Field(np.vstack([self.points, image.points]), self.cell_type, cells, values)
