"""Swimmers that push on the fluid at places some way apart: with a body, and with flagella.

Each force has a source dipole beside it, which stands for the size of what exerts it.
"""

from functools import partial

import numpy as np

from partiforce.active.kernels.plane import GAUSSIAN
from partiforce.active.kernels.sphere import SPHERE
from partiforce.active.kernels.swimmer import FORCE, SWIMMING, Disc, Flows, Kernel, Values
from partiforce.active.vectors import Complex

_POINT = 0.1  # the radius of a sphere that stands for a point force
_FLAGELLUM = 0.4  # radii around its force, within which the flow is not a point force's
_EXTRAS = ("force", "torque")


def _forces(base: Kernel, z: Complex, values: Values, places: list[complex]) -> list[Flows]:
    radius = values["radius"] if base is GAUSSIAN else _POINT
    wanted = {name: 0.0 for name in ("torque",) if name in values} | dict.fromkeys(FORCE, 0.0)
    return [base.flows(z - place, {**wanted, "radius": radius}) for place in places]


def _pair_flows(base: Kernel, z: Complex, values: Values) -> Flows:
    """Two opposite forces on the axis, `length` apart, with the centre midway."""
    length = values["length"]
    front, back = _forces(base, z, values, [length / 2, -length / 2])
    return {name: (front[name] + back[name]) / 2 for name in front} | {
        "stresslet": (back["force_along"] - front["force_along"]) / length,
        "imbalance": front["source_dipole"] - back["source_dipole"],
    }


def _pair_solids(values: Values) -> list[Disc]:
    return [(side * values["length"] / 2, values["radius"]) for side in (1, -1)]


def _flagella(values: Values) -> list[complex]:
    return [complex(values["length"], side * values["spread"]) for side in (1, -1)]


def _three_flows(z: Complex, values: Values) -> Flows:
    """The body's force at the centre, and half its opposite at each of two flagella, which lie
    `length` along the axis and `spread` to either side (Drescher et al. 2010)."""
    body, left, right = _forces(SPHERE, z, values, [0j, *_flagella(values)])
    pull = (left["force_along"] + right["force_along"]) / 2
    return body | {
        "stresslet": (body["force_along"] - pull) / values["length"],
        "flagellar_dipole": left["source_dipole"] + right["source_dipole"],
    }


def _three_solids(values: Values) -> list[Disc]:
    radius = min(values["radius"], values["length"])
    return [(0j, radius), *((at, _FLAGELLUM * radius) for at in _flagella(values))]


def _three_measures(values: Values) -> dict[str, float]:
    """A puller has its flagella ahead. The body's dipole is not the whole swimmer's."""
    return {"theta": values["theta"] + np.pi * (values["stresslet"] < 0), "source_dipole": np.nan}


_PAIR = (*SWIMMING, "imbalance"), [{"length": length} for length in (1.5, 2.5, 4, 6, 9)]
PLANE_PAIR = Kernel("force pair", 2, partial(_pair_flows, GAUSSIAN), _EXTRAS, *_PAIR, lambda _: [])
FORCE_PAIR = Kernel("force pair", 3, partial(_pair_flows, SPHERE), _EXTRAS, *_PAIR, _pair_solids)
THREE_FORCES = Kernel(
    "three forces",
    3,
    _three_flows,
    _EXTRAS,
    (*SWIMMING, "flagellar_dipole"),
    [{"length": length, "spread": 0.9 * length} for length in (1.0, 1.5, 2.2)],
    _three_solids,
    _three_measures,
)
