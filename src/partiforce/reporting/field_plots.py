"""Solved flows, cut by PyVista and drawn by Matplotlib, so that no display is needed."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyvista
from matplotlib.axes import Axes
from matplotlib.tri import Triangulation

from partiforce.numerics.arrays import Array
from partiforce.reporting.plotting import MAP

Window = tuple[float, float, float, float]  # the least and the greatest x, then y
_BESIDE_THE_PLANE = 5e-3  # the halves of a mirrored mesh meet on z = 0, but only to about 1e-3


class Section:
    """One quantity in the plane z = 0, within a window."""

    def __init__(self, field: str, window: Window, quantity: Callable[[Any], Array]) -> None:
        grid = pyvista.read(Path(field).with_suffix(".vtu"))
        if np.ptp(grid.points[:, 2]):
            grid = grid.slice("z", origin=(0, 0, _BESIDE_THE_PLANE))
        cut = grid.clip_box((*window, -1, 1), invert=False, crinkle=True)
        cut = cut.cast_to_unstructured_grid().triangulate()
        x, y, _ = np.asarray(cut.points).T
        self.window, self.values = window, np.asarray(quantity(cut.point_data))
        self._triangles = Triangulation(x, y, cut.cells_dict[pyvista.CellType.TRIANGLE])

    def draw(self, axes: Axes, **options: Any) -> Any:
        left, right, bottom, top = self.window
        axes.set(xlim=(left, right), ylim=(bottom, top), aspect="equal")
        contours = axes.tricontourf(self._triangles, self.values, cmap=MAP, **options)
        contours.set_rasterized(True)
        return contours

    def table(self, name: str) -> pd.DataFrame:
        columns = {"x": self._triangles.x, "y": self._triangles.y, name: self.values}
        return pd.DataFrame(columns).round(5)
