"""Blake's (1971) spherical squirmer in fluid at rest, in the plane through its centre.

It may be tilted from that plane, or near a no-slip wall: one that is parallel to the plane, as a
cover slip is, or a side wall across it.
"""

import numpy as np

from partiforce.active.kernels.swimmer import CORE, Flows, Kernel, Values, force_flows, forwards
from partiforce.active.vectors import Complex
from partiforce.numerics.arrays import Array

_UNIT = 1 / (8 * np.pi)
_STEP = 1e-3  # radii, for a central difference


def _unbounded(z: Complex, values: Values) -> Flows:
    """The force is that of a dragged sphere: a point force, and the dipole that its body adds."""
    b2, tilt = values["radius"] ** 2, values.get("tilt", 0.0)
    s = 1 / np.maximum(z.real**2 + z.imag**2, CORE**2 * b2)
    first = _UNIT * np.sqrt(s)
    third, near, n2 = first * s, b2 * s, z * z * s
    outwards = z * (third * (1 - near))  # the flow of a stresslet across the plane
    wound = z.conj() * (third * (near - 3) / 4) + n2 * z * (third * (5 * near - 3) / 4)
    flows = {
        "stresslet": (1 - tilt) * wound + (3 * tilt - 1) / 2 * outwards,
        "source_dipole": (1 + 3 * n2) * (np.sqrt(1 - tilt) * third),
    }
    if "force_along" in values:
        flows |= force_flows(first * (9 - near) / 6, n2 * (first * (1 - near) / 2))
    if "torque" in values:
        flows["torque"] = 1j * z * third
    return flows


def _reflected(z: Complex, values: Values) -> Flows:
    """The wall's image of each flow (Blake 1971), leaving out its reflection off the body.

    With R the distance from the image, that of a force or a source dipole p is A p + B z (p·z),
    where A and B are sums of powers of 1/R. The stresslet is the force's derivative along p.
    """
    b2, r2 = values["radius"] ** 2, z.real**2 + z.imag**2
    h2 = b2 / values["wall"] ** 2
    s = 1 / (r2 + 4 * h2)
    powers = np.cumprod([_UNIT * np.sqrt(s), s, s, s, s], axis=0)  # 1/R, 1/R³, …
    dipole = np.array([[0, 2, -24 * h2, 0], [0, 0, -6, 120 * h2]])
    force = np.array([[-1, -2 * h2, 0, 0], [0, -1, 6 * h2, 0]]) - b2 / 6 * dipole

    def parts(terms: Array) -> tuple[Array, Complex]:
        a, b = np.tensordot(terms, powers[:-1], 1)
        return a + b * r2 / 2, b * z * z / 2

    b = np.tensordot(force[1], powers[:-1], 1)
    da, db = np.tensordot(-force * (np.arange(4) + 0.5), powers[1:], 1)  # by r²
    x = z.real
    return {
        "stresslet": 2 * x * (da + db * z * x) + b * (z + x),
        "source_dipole": np.add(*parts(dipole)),
        **force_flows(*parts(force)),
        "torque": -1j * z * powers[1],
    }


def _reflected_aside(z: Complex, values: Values) -> Flows:
    """Lorentz's reflection in a side wall. With u the mirrored flow, and y the distance from the
    wall, it is −(u mirrored back) − 2y ∇u_y + y² ∇²u."""
    b = values["radius"]
    distance, normal = b / values["side_wall"], -np.exp(1j * values["wall_bearing"])
    y = (z * normal.conjugate()).real + distance
    mirrored = z - 2 * y * normal
    steps = _STEP * b * normal * np.array([0, 1, -1, 1j, -1j])
    around = _unbounded(np.add.outer(steps, mirrored), values)
    # The body's size enters each flow only as the term (b²/6) ∇²u.
    smaller = _unbounded(mirrored, {**values, "radius": b / 2})
    images = {}
    for name, flows in around.items():
        across = (flows * normal.conjugate()).real
        slope = normal * (across[1] - across[2] - 1j * (across[3] - across[4])) / (2 * _STEP * b)
        laplacian = -(normal**2) * np.conj(flows[0] - smaller[name]) * (8 / b**2)
        images[name] = y**2 * laplacian - 2 * y * slope - flows[0]
    return images


def _flows(z: Complex, values: Values) -> Flows:
    flows = _unbounded(z, values)
    for wall, reflected in (("wall", _reflected), ("side_wall", _reflected_aside)):
        if wall in values:
            images = reflected(z, values)
            return {name: flow + images[name] for name, flow in flows.items()}
    return flows


def _measures(values: Values) -> dict[str, float]:
    """The surface slips at B₁ sin φ + B₂ sin φ cos φ."""
    b = values["radius"]
    b1 = abs(values["source_dipole"]) / (4 / 3 * np.pi * b**3)
    found = {"b1": b1, "b2": values["stresslet"] / (4 * np.pi * b**2), "speed": 2 / 3 * b1}
    if "tilt" in values:
        found["tilt"] = np.arcsin(np.sqrt(values["tilt"]))
    if nearness := values.get("wall") or values.get("side_wall"):
        found["wall_distance"] = b / nearness
    return {**forwards(values), **found}


_EXTRAS = ("radius", "force", "torque", "tilt", "wall", "side wall", "window")
SPHERE = Kernel("sphere", 3, _flows, _EXTRAS, measures=_measures)
