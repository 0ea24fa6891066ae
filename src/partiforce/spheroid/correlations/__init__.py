"""Published drag, lift and torque correlations for a prolate spheroid.

Each takes Re, the incidence between the major axis and the flow (radians, 0 to π/2) and the
aspect ratio λ, and returns magnitudes. None knows the gap: Fillingham's is for a body that
touches the wall, the rest for uniform, unbounded flow. They serve as the models' experts, so
they are evaluated outside their ranges on purpose. The formulae follow the spheroid paper's
section 3; docs/papers.md lists the departures.
"""

from dataclasses import dataclass

import numpy as np

from partiforce.numerics.arrays import Array

_NEARLY_A_SPHERE = 1.05  # powers of λ − 1 diverge towards a sphere, and are held at this λ


@dataclass(frozen=True)
class Magnitudes:
    drag: Array
    lift: Array
    torque: Array


def stokes_factors(ratio: Array) -> tuple[Array, Array]:
    """Drag along and across the axis, over that of the sphere of equal volume.

    Happel & Brenner (1983). At λ = 2 they are 0.955569 and 1.094433.
    """
    ratio = np.maximum(ratio, 1 + 1e-6)  # 0/0 for a sphere
    excess = (ratio - 1) * (ratio + 1)
    logarithm = np.arccosh(ratio) / np.sqrt(excess)
    scale = 8 / 3 * excess / np.cbrt(ratio)
    along = scale / (2 * (2 * ratio**2 - 1) * logarithm - 2 * ratio)
    return along, scale / ((2 * ratio**2 - 3) * logarithm + ratio)


def sine_squared(along: Array, across: Array, angle: Array) -> Array:
    between: Array = along + (across - along) * np.sin(angle) ** 2
    return between


def ouchene(re: Array, incidence: Array, ratio: Array) -> Magnitudes:
    """Ouchene, Khalij, Arcen & Tanière (2016), for Re ≤ 240 and λ ≤ 10.

    At λ = 2 and Re = 10 the drag is 3.556 along the axis and 4.751 across it.
    """
    k_along, k_across = stokes_factors(ratio)
    excess, log_ratio = ratio - 1, np.log(ratio)
    held = np.maximum(ratio, _NEARLY_A_SPHERE) - 1
    along = k_along + 0.15 * ratio**-0.8 * re**0.687 + excess**0.63 * re**0.41 / 24
    across = k_across + 0.15 * ratio**-0.54 * re**0.687 + ratio**1.043 * held**-0.17 * re**0.65 / 24
    sin, cos = np.sin(incidence), np.cos(incidence)
    lift_f = 0.1944 * (ratio**-0.93 - 1) * log_ratio + 0.2127 * excess**0.47
    lift_g = 1.9183 * excess**0.46 * log_ratio - 4.0573 * (ratio**-1.61 - 1)
    torque_f, torque_g = 6.46 * (ratio**-0.2212 - 0.4855), 0.072 * excess**1.85
    return Magnitudes(
        drag=24 / re * sine_squared(along, across, incidence),
        lift=(lift_f * re**0.25 + lift_g / re**0.755) * cos * sin ** (1.002**re),
        torque=log_ratio * (torque_f / re**0.18 + torque_g / re**0.51) * cos ** (0.9994**re) * sin,
    )


def froehlich(re: Array, incidence: Array, ratio: Array) -> Magnitudes:
    """Fröhlich, Meinke & Schröder (2020): corrections to the exact Stokes loads.

    At λ = 2 and Re = 10 the drag is 3.819 along the axis and 4.945 across it.
    """
    k_along, k_across = stokes_factors(ratio)
    log_ratio, sphere = np.log(ratio), 1 + 0.15 * re**0.687
    along = k_along * (sphere - 0.007 * log_ratio * re ** (1.17 - 0.07 * log_ratio))
    across = k_across * (sphere + 0.047 * log_ratio**1.14 * re ** (0.7 - 0.008 * log_ratio))
    most_lift = 12 / re * (k_across - k_along) * (1 + 0.34 * re ** (0.88 - 0.05 * log_ratio))
    shift = 1 + 0.01 * log_ratio**0.86 * np.log(np.maximum(re, 1)) ** 1.77
    most_torque = 0.931 * log_ratio**0.675 / re**0.162
    most_torque += 0.657 * log_ratio**2.77 / re ** (0.178 + 0.177 * log_ratio)
    return Magnitudes(
        drag=24 / re * sine_squared(along, across, incidence),
        lift=most_lift * np.sin(np.pi * (2 * incidence / np.pi) ** shift),
        torque=most_torque * np.sin(2 * incidence),
    )


def fillingham(re: Array, incidence: Array, ratio: Array) -> Magnitudes:
    """Fillingham, Vaddi, Bruning, Israel & Novosselov (2021), for 0.1 ≤ Re ≤ 10, on the wall."""
    excess, held = ratio - 1, np.maximum(ratio, _NEARLY_A_SPHERE) - 1
    sin2 = np.sin(incidence) ** 2
    along = ratio**0.523 + 0.104 * ratio**-0.442 * re**0.75 - 0.483 * excess**0.625 * re**-0.003
    across = ratio**0.405 + 0.104 * ratio**0.636 * re**0.75 - 0.162 * held**-0.121 * re**0.0856
    lift = 3.663 * (1 + re**0.165 * excess**1.218 * sin2)
    return Magnitudes(
        drag=1.7009 * 24 / re * sine_squared(along, across, incidence),
        lift=lift / (ratio**2.021 * re**2 + 0.1173 * ratio**1.559) ** 0.22,
        torque=(62.53 / re + held**-0.916) * (1 + 0.247 * re**0.329 * excess**0.481 * sin2),
    )


def sanjeevi(re: Array, incidence: Array, constants: Array) -> Magnitudes:
    """The forms of Sanjeevi, Dietiker & Padding (2022), with 17 constants for one aspect ratio.

    They are a1–a5 along and across the axis, b1–b4 and c1–c3. The forms' skew in incidence, and
    their switch near Re = 600, are left out.
    """

    def drag(a: Array) -> Array:
        low = np.exp(-a[3] * re)
        blend: Array = (a[0] / re + a[1] / re ** a[2]) * low + a[4] * (1 - low)
        return blend

    along, across, b, c = np.split(constants, [5, 10, 14])
    angular = np.sin(incidence) * np.cos(incidence)
    return Magnitudes(
        drag=sine_squared(drag(along), drag(across), incidence),
        lift=(b[0] / re + b[1] / re ** b[2] + b[3]) * angular,
        torque=(c[0] / re ** c[1] + c[2]) * angular,
    )
