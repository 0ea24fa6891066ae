"""Vector fields in our own HDF5 format."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import h5py

from partiforce.active.piv.units import spelled
from partiforce.active.vectors import VectorField, check_size, gridded
from partiforce.errors import InputError

FORMAT, FORMAT_VERSION = "partiforce vectors", 1
_UNITS = ("length_unit", "velocity_unit")


def read_frames(path: Path) -> Iterator[VectorField]:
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
            units = {key: spelled(str(file.attrs.get(key, ""))) for key in _UNITS}
            for u, v in velocity:
                yield replace(gridded(x[()], y[()], u, v), **units)  # type: ignore[arg-type]
    except (KeyError, OSError) as error:
        raise InputError(f"this HDF5 file is damaged or incomplete: {error}") from error
