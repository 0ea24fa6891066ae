"""Swimmers in a plane: a Gaussian force density, Blake's circle, and a Hele-Shaw cell."""

import numpy as np
from scipy.special import exp1

from partiforce.active.kernels.swimmer import CORE, Flows, Kernel, Values, force_flows, forwards
from partiforce.active.vectors import Complex
from partiforce.numerics.arrays import Array

_WIDTH = 2 / np.sqrt(np.pi)  # √2 standard deviations of the Gaussian M, in radii


def force_density(swimmers: Array, points: Complex, radius: float) -> Complex:
    """stresslet ∇M·(pp − I/2) − source_dipole ∇²M p, summed; lengths are in any one unit."""
    width2 = (_WIDTH * radius) ** 2
    total = np.zeros(points.shape, dtype=complex)
    for x, y, theta, stresslet, dipole in swimmers:
        z, p = points - complex(x, y), np.exp(1j * theta)
        a = (z.real**2 + z.imag**2) / width2
        total += np.exp(-a) * (4 * dipole * p * (1 - a) - stresslet * p**2 * z.conj())
    return np.asarray(total / (np.pi * width2**2))


def _gaussian_flows(z: Complex, values: Values) -> Flows:
    """Plane Stokes flow driven by `force_density`, and by a force and a torque spread as M is."""
    k = 1 / (_WIDTH * values["radius"]) ** 2
    # g_n = ∫₀¹ tⁿ⁻¹ e^(−at) dt by its recurrence, which the floor keeps clear of 0/0.
    a = np.maximum(k * (z.real**2 + z.imag**2), 1e-7)
    inverse, less_one = 1 / a, np.expm1(-np.minimum(a, 50))
    gaussian = less_one + 1
    g1 = -less_one * inverse
    g2 = (g1 - gaussian) * inverse
    g3 = (2 * g2 - gaussian) * inverse
    unit, z2 = k / (8 * np.pi), z * z
    flows = {
        "stresslet": z2 * z * (unit * k * (g3 - g2)) - z.conj() * (unit * g1),
        "source_dipole": z2 * (4 * unit * k * g2) + 4 * unit * gaussian,
    }
    if "force_along" in values:  # its flow is known only up to a uniform one
        even = -(np.log(a) + exp1(np.minimum(a, 50))) / (8 * np.pi)
        flows |= force_flows(even, z2 * (unit * (1 - g1) * inverse))
    if "torque" in values:
        flows["torque"] = 2j * unit * z * g1
    return flows


def _circle_flows(z: Complex, values: Values) -> Flows:
    """Blake's (1971) squirming cylinder in fluid at rest. The force is a dragged cylinder's."""
    b2 = values["radius"] ** 2
    s = 1 / np.maximum(z.real**2 + z.imag**2, CORE**2 * b2)
    w, unit = z * s, 1 / (8 * np.pi)  # w = 1/conj(z)
    flows = {"source_dipole": 4 * unit * w * w}
    if "stresslet" in values:
        flows["stresslet"] = w * w * z * (unit * (2 * b2 * s - 1)) - unit * w.conj()
    if "force_along" in values:
        flows |= force_flows(unit * np.log(s), w * z * (unit * (1 - b2 * s)))
    if "torque" in values:
        flows["torque"] = 2j * unit * w
    return flows


def _drop_measures(values: Values) -> dict[str, float]:
    speed = abs(values["source_dipole"]) / (2 * np.pi * values["radius"] ** 2)
    return {**forwards(values), "speed": speed}


def _circle_measures(values: Values) -> dict[str, float]:
    """The surface slips at B₁ sin φ + B₂ sin 2φ."""
    drop = _drop_measures(values)
    b2 = values["stresslet"] / (4 * np.pi * values["radius"])
    return {**drop, "b1": 2 * drop["speed"], "b2": b2}


GAUSSIAN = Kernel(
    "gaussian", 2, _gaussian_flows, ("radius", "force", "torque"), solids=lambda _: []
)
CIRCLE = Kernel(
    "circle", 2, _circle_flows, ("radius", "force", "torque", "window"), measures=_circle_measures
)
# Between close plates the mean flow is a potential one: that of a disc which moves through it.
HELE_SHAW = Kernel(
    "hele-shaw", 2, _circle_flows, ("radius", "window"), ("source_dipole",), measures=_drop_measures
)
