"""Opening a PIV export, whatever wrote it."""

from collections.abc import Iterator
from pathlib import Path

from partiforce.active.piv import text
from partiforce.active.piv.table import Choices, PivFrame
from partiforce.errors import InputError
from partiforce.io.delimited import read_lines

_HDF5, _MATLAB = b"\x89HDF\r\n\x1a\n", (b"MATLAB 5.0 MAT-file", b"MATLAB 7.3 MAT-file")


def read_frames(path: Path, choices: Choices | None = None) -> Iterator[PivFrame]:
    """The file's frames, in its own units."""
    choices = choices or Choices()
    with path.open("rb") as file:
        start = file.read(1024)
    if start.startswith(_HDF5):
        from partiforce.active.piv import hdf5  # text needs no h5py

        if choices.vectors or choices.valid:
            raise InputError("an HDF5 file has no columns, so --columns and --valid do not apply")
        yield from hdf5.read_frames(path)
    elif start.startswith(_MATLAB):
        from partiforce.active.piv import matlab

        yield from matlab.read_frames(path, choices)
    elif b"\0" in start:
        raise InputError("this is not UTF-8 text, HDF5 or a MAT file; export the vectors as text")
    else:
        # Titles hold Windows paths in any code page. Only numbers and units are read.
        yield from text.read_frames(read_lines(path, errors="replace"), choices)
