"""Close swimmers that push or pull along the line through them, and may be one long swimmer."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse.csgraph import connected_components

from partiforce.active.kernels.swimmer import FORCE, Swimmer
from partiforce.numerics.arrays import Indices

_MAX_LINK = 5.0  # radii between neighbours in a row
_MAX_SKEW = np.radians(15)  # of their joint stresslet, from the line that joins them


def rows_of(swimmers: Sequence[Swimmer]) -> list[Indices]:
    if len(swimmers) < 2:
        return []
    centres, headings = np.transpose([(each.centre, each.heading) for each in swimmers])
    stresslets, along, across = np.transpose(
        [[each.values.get(name, 0) for name in ("stresslet", *FORCE)] for each in swimmers]
    )
    # A stresslet's part within the plane turns twice as fast as the swimmer.
    tensors, forces = stresslets * headings**2, (along + 1j * across) * headings
    links = centres - centres[:, None]
    joint = tensors + tensors[:, None] - (forces - forces[:, None]) * links / 2
    is_along = np.abs(np.sin(np.angle(joint) - 2 * np.angle(links))) < np.sin(2 * _MAX_SKEW)
    count, labels = connected_components(is_along & (np.abs(links) < _MAX_LINK), directed=False)
    return [row for label in range(count) if len(row := np.flatnonzero(labels == label)) > 1]
