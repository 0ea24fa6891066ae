"""Opening a PIV export, whatever wrote it."""

from collections.abc import Iterator
from pathlib import Path

from partiforce.active.piv.text import parse
from partiforce.active.vectors import VectorField
from partiforce.errors import InputError
from partiforce.io.delimited import MAX_MEGABYTES

_HDF5 = b"\x89HDF\r\n\x1a\n"


def read_frames(path: Path) -> Iterator[VectorField]:
    """The file's fields, in its own units."""
    with path.open("rb") as file:
        start = file.read(1024)
    if start.startswith(_HDF5):
        from partiforce.active.piv import hdf5  # text needs no h5py

        yield from hdf5.read_frames(path)
    elif b"\0" in start:
        raise InputError("this is neither UTF-8 text nor HDF5; export the vectors as plain text")
    elif path.stat().st_size > MAX_MEGABYTES * 1e6:
        raise InputError(f"the file is over the limit of {MAX_MEGABYTES} MB; split it into frames")
    else:
        # Titles hold Windows paths in any code page. Only numbers and units are read.
        yield from parse(path.read_text(encoding="utf-8-sig", errors="replace"))
