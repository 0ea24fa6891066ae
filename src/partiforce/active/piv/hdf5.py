"""Vector fields in our own HDF5 format."""

from collections.abc import Iterator
from pathlib import Path

import h5py

from partiforce.active.piv.table import PivFrame
from partiforce.active.piv.units import spelled
from partiforce.active.vectors import check_size, gridded
from partiforce.errors import InputError

FORMAT, FORMAT_VERSION = "partiforce vectors", 1
_UNITS = ("length_unit", "velocity_unit")
_NOTES = ("read: x, y, velocity",)


def read_frames(path: Path) -> Iterator[PivFrame]:
    """Every field of a file in this format, whoever wrote it."""
    try:
        with h5py.File(path, "r") as file:
            if (file.attrs.get("format"), file.attrs.get("format_version")) != (
                FORMAT,
                FORMAT_VERSION,
            ):
                raise InputError(f"this HDF5 file is not of format {FORMAT!r}, {FORMAT_VERSION}")
            x, y, velocity = (file[name] for name in ("x", "y", "velocity"))
            if velocity.shape[1:] != (2, y.size, x.size):
                raise InputError("velocity must have the shape (frames, 2, len(y), len(x))")
            check_size(x.size * y.size)
            length, speed = (spelled(str(file.attrs.get(key, ""))) for key in _UNITS)
            for u, v in velocity:
                grid = gridded(x[()], y[()], u, v)
                yield PivFrame(grid.x, grid.y, grid.velocity, length, speed, notes=_NOTES)
    except (KeyError, OSError) as error:
        raise InputError(f"this HDF5 file is damaged or incomplete: {error}") from error
