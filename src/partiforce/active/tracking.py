"""Following swimmers from frame to frame, so that each keeps an `id`."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import linear_sum_assignment

from partiforce.active.findings import Finding

_MAX_JUMP = 5.0  # radii from where its last move would take it
_MAX_ABSENCE = 3  # frames in a row


@dataclass(frozen=True)
class _Track:
    place: complex
    frame: int
    move: complex = 0j  # in one frame


class Tracker:
    """Pairs the swimmers of each frame with those before by the least sum of squared distances."""

    def __init__(self) -> None:
        self._tracks: dict[int, _Track] = {}
        self._frame = self._count = 0

    def ids(self, swimmers: Sequence[Finding]) -> list[int]:
        """Those of the next frame's swimmers. New ones count on from 0."""
        frame = self._frame = self._frame + 1
        tracks = {n: t for n, t in self._tracks.items() if frame - t.frame <= _MAX_ABSENCE + 1}
        places = np.array([complex(each.values["x"], each.values["y"]) for each in swimmers])
        expected = np.array([t.place + t.move * (frame - t.frame) for t in tracks.values()])
        sizes = np.array([each.size for each in swimmers])
        jumps = np.minimum(np.abs(places[:, None] - expected) / sizes[:, None], _MAX_JUMP)
        pairs = zip(*linear_sum_assignment(jumps**2), strict=True)
        earlier = list(tracks)
        known = {
            int(row): earlier[column] for row, column in pairs if jumps[row, column] < _MAX_JUMP
        }
        ids = []
        for row, place in enumerate(places):
            ids.append(number := known.get(row, self._count))
            self._count += row not in known
            last = tracks.get(number, _Track(place, frame - 1))
            tracks[number] = _Track(place, frame, (place - last.place) / (frame - last.frame))
        self._tracks = tracks
        return ids
