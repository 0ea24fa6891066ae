"""The MAT files that PIVlab exports, of one frame or of all; and others with x, y, u and v."""

import re
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.io import loadmat
from scipy.io.matlab import MatReadError

from partiforce.active.piv.table import Choices, PivFrame, frames_of
from partiforce.active.vectors import check_size
from partiforce.errors import InputError

# After the user's validation, if there was one. Smoothed vectors are not data, and are never read.
_STAGES = ("_filtered", "_original", "")
_FLAGS = ("mask", "flags", "valid")


def read_frames(path: Path, choices: Choices) -> Iterator[PivFrame]:
    staged = [name + stage for stage in _STAGES for name in ("u", "v", "typevector")]
    wanted = ["x", "y", "units", *staged, *_FLAGS, *choices.vectors, *choices.valid]
    try:
        variables = loadmat(path, appendmat=False, variable_names=wanted)
    except NotImplementedError:
        raise InputError("a MAT file of version 7.3 cannot be read; save it with '-v7'") from None
    except (MatReadError, OSError, ValueError, TypeError, zlib.error) as error:
        raise InputError(f"this MAT file is damaged or incomplete: {error}") from error
    units = re.findall(r"\[(.*?)\]", "".join(map(str, np.ravel(variables.pop("units", "")))))
    arrays = {name: value for name, value in variables.items() if name in wanted}
    # A series has a cell for each frame, which is empty if the frame was not analysed.
    series = {name: value.ravel() for name, value in arrays.items() if value.dtype == object}
    if not series:
        yield from frames_of(_cells(arrays, units, choices), choices)
    for index in range(max(map(len, series.values()), default=0)):
        own = {name: cells[index] for name, cells in series.items() if index < len(cells)}
        if any(np.size(value) for value in own.values()):
            for frame in frames_of(_cells(arrays | own, units, choices), choices):
                yield replace(frame, number=index + 1)


def _cells(arrays: Mapping[str, Any], units: list[str], choices: Choices) -> pd.DataFrame:
    """One frame's arrays as columns, under headings that hold their units."""
    arrays = {name: value for name, value in arrays.items() if np.size(value)}
    stage = next((stage for stage in _STAGES if f"u{stage}" in arrays), "")
    vectors = list(choices.vectors or ("x", "y", f"u{stage}", f"v{stage}"))
    if missing := [name for name in vectors if name not in arrays]:
        raise InputError(
            f"this MAT file has no variable {missing[0]}; export it from PIVlab with File > "
            "Export, or name x, y, u and v with --columns"
        )
    flags = [name for name in (f"typevector{stage}", *_FLAGS, *choices.valid) if name in arrays]
    names = list(dict.fromkeys([*vectors, *flags]))
    values = [arrays[name] for name in names]
    check_size(np.size(values[2]))
    try:
        if np.ndim(values[2]) != 2:
            raise ValueError
        if min(np.shape(values[0])) == 1 < min(np.shape(values[2])):  # the grid's axes
            values[:2] = np.meshgrid(*values[:2])
        block = np.stack(values, axis=-1).reshape(-1, len(names)).astype(float)
    except (ValueError, TypeError):
        raise InputError(f"{', '.join(names)} must be matrices of numbers, of one shape") from None
    if len(units) == 2:
        names[:4] = (f"{name} [{units[at // 2]}]" for at, name in enumerate(names[:4]))
    return pd.DataFrame(block, pd.RangeIndex(1, len(block) + 1), names)
