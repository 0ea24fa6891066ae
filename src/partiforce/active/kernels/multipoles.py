"""Any Stokes flow that decays away from a body, as a series outside a circle that holds the body.

Each term's radial and azimuthal velocities are (a cos mφ, b sin mφ)/rᵏ, or the same turned by a
quarter of a period. In 3D these are Lamb's solution, in a plane through the centre.
"""

from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from partiforce.active.kernels.plane import CIRCLE
from partiforce.active.kernels.swimmer import CORE, FORCE, Flows, Kernel, Values
from partiforce.active.vectors import Complex

_UNIT = 1 / (8 * np.pi)
_STRESSLET = "stresslet", "stresslet_across"
_DIPOLE = "source_dipole", "source_dipole_across"


class _Term(NamedTuple):
    names: tuple[str, str]  # of it and of its turned twin; empty where there is none
    k: int
    m: int
    a: float
    b: float


def _higher(kind: str, k: int, m: int, a: float, b: float) -> _Term:
    return _Term((f"{kind} {k} cos {m}", f"{kind} {k} sin {m}"), k, m, a * _UNIT, b * _UNIT)


def _space_terms(order: int) -> Iterator[_Term]:
    yield _Term(FORCE, 1, 1, 2 * _UNIT, -_UNIT)
    yield _Term(_STRESSLET, 2, 2, -1.5 * _UNIT, 0)
    yield _Term(("outflow", "torque"), 2, 0, _UNIT, -_UNIT)
    yield _Term(_DIPOLE, 3, 1, 4 * _UNIT, 2 * _UNIT)
    for k in range(3, order + 1):
        for m in range(k, -1, -2):
            yield _higher("pressure", k, m, k * (k + 1), (k - 2) * m or 1)
            if 0 < m < k and k > 3:
                yield _higher("potential", k, m, k - 1, m)


def _potential_terms(order: int) -> Iterator[_Term]:
    yield _Term(_DIPOLE, 2, 1, 4 * _UNIT, 4 * _UNIT)
    for m in range(2, order + 1):
        yield _higher("potential", m + 1, m, 1, 1)


def _plane_terms(order: int) -> Iterator[_Term]:
    yield _Term(_STRESSLET, 1, 2, -2 * _UNIT, 0)
    yield _Term(("", "torque"), 1, 0, 0, -2 * _UNIT)
    yield from _potential_terms(order - 1)
    for m in range(3, order + 1):
        yield _higher("pressure", m - 1, m, m, m - 2)


def _flows(terms: list[_Term], z: Complex, values: Values) -> Flows:
    inverse = 1 / np.maximum(np.abs(z), CORE * values["radius"])
    outwards, flows = z * inverse, {}
    for (name, twin), k, m, a, b in terms:
        wave, decay = outwards**m, outwards * inverse**k
        flows[name] = decay * (a * wave.real + 1j * b * wave.imag)
        flows[twin] = decay * (a * wave.imag - 1j * b * wave.real)
    return flows


def _plane_flows(terms: list[_Term], z: Complex, values: Values) -> Flows:
    """A force's flow in a plane grows as log r, so it is no term of the series."""
    point = CIRCLE.flows(z, {"radius": 1e-3, "force_along": 0})
    return _flows(terms, z, values) | {name: point[name] for name in FORCE}


def _measures(values: Values) -> dict[str, float]:
    """The stresslet's axis, pointing as the source dipole does, and the strengths along it.

    A puller's flow resembles that of a pusher across it. In 3D a puller also draws fluid in within
    the plane as a whole, which tells them apart; in a plane the source dipole must.
    """

    def vector(names: tuple[str, str]) -> complex:
        return complex(values[names[0]], values[names[1]])

    dipole = vector(_DIPOLE)
    if "stresslet" not in values:
        return {"theta": float(np.angle(dipole)), "source_dipole": abs(dipole)}
    tensor, found = vector(_STRESSLET), {}
    if "outflow" in values:
        stresslet = np.copysign(abs(tensor), -values["outflow"])
        found["stresslet_normal"] = values["outflow"] + stresslet / 2
    else:
        stresslet = np.copysign(abs(tensor), (tensor * dipole.conjugate() ** 2).real)
    theta = float(np.angle(tensor * stresslet)) / 2
    theta += np.pi * ((dipole * np.exp(-1j * theta)).real < 0)
    along = dipole * np.exp(-1j * theta)
    dipoles = dict(zip(_DIPOLE, (along.real, along.imag), strict=True))
    return {"theta": theta, "stresslet": stresslet, **dipoles, **found}


@cache
def multipoles(flow: str, order: int) -> Kernel:
    """The series for `--flow 3d`, `2d` or `hele-shaw`. At order 3 it first has a source dipole."""
    series = {"3d": _space_terms, "2d": _plane_terms, "hele-shaw": _potential_terms}[flow]
    terms = list(series(order))
    names = [name for term in terms for name in term.names if name] + [*FORCE] * (flow == "2d")
    flows = partial(_plane_flows if flow == "2d" else _flows, terms)
    dimension = 3 if flow == "3d" else 2
    return Kernel(
        f"multipoles to order {order}", dimension, flows, (), (*names,), measures=_measures
    )
