"""The flow of one swimmer in closed form, at unit viscosity, with lengths in its radius.

Turning a swimmer turns its flow. So with its direction p and the point z as complex numbers, a
mode's flow is a sum of terms p^(1−m) f_m(z), where f_m winds m times around the centre.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import reduce
from operator import iadd
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import exp1

from partiforce.active.vectors import Complex
from partiforce.numerics.arrays import Array

Mode = dict[int, NDArray[Any]]  # f_m for each m
_WIDTH = 2 / np.sqrt(np.pi)  # √2 standard deviations of the Gaussian M


@dataclass(frozen=True)
class Kernel:
    modes: Callable[[Complex], list[Mode]]  # the stresslet, the source dipole, perhaps a force
    force: Callable[[Complex], Mode]  # of a unit force, spread as the swimmer's own are
    dimension: int
    body: float = 0.0  # there is no fluid within this distance of the centre
    forced: bool = False

    @property
    def parameters(self) -> int:
        """x, y, theta, the stresslet and the source dipole; then a force's x and y."""
        return 7 if self.forced else 5

    def units(self, radius: float, speed: float = 1.0) -> Array:
        """The size of each parameter's unit, when lengths are in `radius` and speeds in `speed`."""
        force = speed * radius ** (self.dimension - 2)
        sizes = [radius, radius, 1, force * radius, force * radius**2, force, force]
        return np.array(sizes[: self.parameters])


def turned(mode: Mode, theta: float | Array, strength: float = 1.0) -> Complex:
    """The flow of a mode that points along theta."""
    return _total(strength * np.exp(1j * (1 - m) * theta) * term for m, term in mode.items())


def turning(mode: Mode, theta: float, strength: float) -> Complex:
    """The derivative of `turned` by theta."""
    rates = {m: 1j * (1 - m) * strength * np.exp(1j * (1 - m) * theta) for m in mode}
    return _total(rates[m] * term for m, term in mode.items())


def combined(modes: list[Mode], theta: float, strengths: Array) -> Complex:
    """The flow of a stresslet and a source dipole along theta, and of a force's x and y."""
    angles = theta, theta, 0.0, np.pi / 2
    return _total(map(turned, [*modes, modes[-1]], angles, strengths))


def superposed(kernel: Kernel, swimmers: Array, points: Complex) -> Complex:
    total = np.zeros(points.shape, dtype=complex)
    for swimmer in swimmers:
        total += combined(kernel.modes(points - complex(*swimmer[:2])), swimmer[2], swimmer[3:])
    return total


def flow_of(kernel: Kernel, swimmers: Array, points: Complex, radius: float) -> Complex:
    """As `superposed`, with lengths in any one unit."""
    return superposed(kernel, swimmers / kernel.units(radius), points / radius)


def force_density(swimmers: Array, points: Complex, radius: float) -> Complex:
    """stresslet ∇M·(pp − I/2) − source_dipole ∇²M p, summed; lengths are in any one unit."""
    width2 = (_WIDTH * radius) ** 2
    total = np.zeros(points.shape, dtype=complex)
    for x, y, theta, stresslet, dipole in swimmers:
        z, p = points - complex(x, y), np.exp(1j * theta)
        a = (z.real**2 + z.imag**2) / width2
        total += np.exp(-a) * (4 * dipole * p * (1 - a) - stresslet * p**2 * z.conj())
    return np.asarray(total / (np.pi * width2**2))


def _total(flows: Iterable[NDArray[Any]]) -> Complex:
    return reduce(iadd, flows)


def _gaussian_modes(points: Complex) -> list[Mode]:
    """Plane Stokes flow driven by `force_density`."""
    z = points * (1 / _WIDTH)
    # g_n = ∫₀¹ tⁿ⁻¹ e^(−at) dt by its recurrence, which the floor keeps clear of 0/0.
    a = np.maximum(z.real**2 + z.imag**2, 1e-7)
    inverse, less_one = 1 / a, np.expm1(-np.minimum(a, 50))
    gaussian = less_one + 1
    g1 = -less_one * inverse
    g2 = (g1 - gaussian) * inverse
    g3 = (2 * g2 - gaussian) * inverse
    stresslet, dipole, z2 = -1 / (8 * np.pi * _WIDTH), 1 / (2 * np.pi * _WIDTH**2), z * z
    return [
        {-1: z.conj() * (stresslet * g1), 3: z2 * z * (stresslet * (g2 - g3))},
        {0: dipole * gaussian, 2: z2 * (dipole * g2)},
    ]


def _gaussian_force(points: Complex) -> Mode:
    """Plane Stokes flow driven by M p. It is known only up to a uniform flow."""
    z = points * (1 / _WIDTH)
    a = np.maximum(z.real**2 + z.imag**2, 1e-7)
    return {
        0: -(np.log(a) + exp1(a)) / (8 * np.pi),
        2: z * z * (1 + np.expm1(-a) / a) / (8 * np.pi * a),
    }


def _squirmer_modes(points: Complex, forced: bool = False) -> list[Mode]:
    """The mid-plane of Blake's (1971) squirmer in fluid at rest, B₂ = S/4π and B₁ = 3D/4π.

    The force is that of a dragged sphere: a point force, and the dipole that its body adds.
    """
    s = 1 / np.maximum(np.abs(points), 0.7)  # 1/r, kept finite within the body
    n, s2 = points * s, s * s
    n2, s3, s4 = n * n, s2 * s, s2 * s2
    unit = 1 / (32 * np.pi)
    modes: list[Mode] = [
        {
            -1: n.conj() * (unit * (s4 - 3 * s2)),
            1: n * (2 * unit * (s4 - s2)),
            3: n2 * n * (unit * (5 * s4 - 3 * s2)),
        },
        {0: 4 * unit * s3, 2: n2 * (12 * unit * s3)},
    ]
    if forced:
        modes.append({0: unit * (6 * s - 2 / 3 * s3), 2: n2 * (2 * unit * (s - s3))})
    return modes


def _sphere_force(points: Complex) -> Mode:
    return _squirmer_modes(points, forced=True)[2]


GAUSSIAN = Kernel(_gaussian_modes, _gaussian_force, 2)
SQUIRMER = Kernel(_squirmer_modes, _sphere_force, 3, body=1.0)
FORCED_SQUIRMER = Kernel(
    lambda z: _squirmer_modes(z, forced=True), _sphere_force, 3, body=1.0, forced=True
)
