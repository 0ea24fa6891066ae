"""A finished case's last flow, as a `Field`."""

from pathlib import Path

import numpy as np
import pyvista

from partiforce.numerics.field import Field

_FULL_TENSOR = [[0, 3, 5], [3, 1, 4], [5, 4, 2]]  # VTK stores xx, yy, zz, xy, yz, xz


def read_field(case: Path, *, is_wedge: bool) -> Field:
    """OpenFOAM's own fields, by its names: on tetrahedra, or on a wedge's plane z = 0."""
    (marker := case / "case.foam").touch()
    reader = pyvista.OpenFOAMReader(str(marker))
    reader.set_active_time_value(reader.time_values[-1])
    volume = reader.read()["internalMesh"]
    if is_wedge:
        mesh = volume.slice(normal="z", origin=(0, 0, 0), generate_triangles=True)
        cell_type, cells = "triangle", mesh.regular_faces
    else:
        mesh = volume.triangulate()
        cell_type, cells = "tetra", mesh.cells_dict[pyvista.CellType.TETRA]
    values = {name: np.array(value, dtype=float) for name, value in mesh.point_data.items()}
    tensors = {name: v[:, _FULL_TENSOR] for name, v in values.items() if v.shape[1:] == (6,)}
    return Field(np.array(mesh.points, dtype=float), cell_type, np.array(cells), values | tensors)
