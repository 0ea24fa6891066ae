"""The Giesekus fluid, and at α = 0 the Oldroyd-B fluid, in log-conformation form.

The unknown is s = log(c)/Wi, which stays finite as Wi → 0. Symmetric tensors are held as
(mean, difference, shear, hoop): their meridional part is
[[mean + difference, shear], [shear, mean − difference]], and hoop is the φφ component.
The functions of such a tensor have closed forms that need no eigenvectors.
"""

from collections.abc import Sequence

import numpy as np

from partiforce.numerics.arrays import Array

Tensor = Sequence[Array]

# Keeps half the gap between the eigenvalues off zero, where the closed forms are 0/0.
_MIN_GAP = 1e-30


class Conformation:
    def __init__(self, s: Tensor, wi: float) -> None:
        self._s, self._wi = s, wi
        mean, difference, shear, hoop = s
        self._gap = wi * np.sqrt(difference**2 + shear**2) + _MIN_GAP
        self._growth = np.expm1(wi * mean)
        self._hoop_growth = np.expm1(wi * hoop)
        sinh = np.sinh(self._gap)
        self._cosh_less_one = sinh**2 / (1 + np.sqrt(1 + sinh**2))
        self._sinh_over_gap = sinh / self._gap

    def stress(self) -> Tensor:
        """(c − I)/Wi: the polymer stress for unit polymer viscosity."""
        _, difference, shear, _ = self._s
        scale = 1 + self._growth
        along = scale * self._sinh_over_gap
        mean = (self._growth + scale * self._cosh_less_one) / self._wi
        return mean, along * difference, along * shear, self._hoop_growth / self._wi

    def rate(self, strain_rate: Tensor, spin: Array, alpha: float) -> Tensor:
        """The rate of change of log(c) along a path; `spin` is the rotation rate from r to θ."""
        _, difference, shear, _ = self._s
        d_mean, d_difference, d_shear, d_hoop = strain_rate
        wi, scale = self._wi, 1 + self._growth

        # Relaxation is [α (c − I) + (1 − α)(I − 1/c)]/Wi.
        forward, backward = alpha * scale, (1 - alpha) / scale
        relax_mean = self._growth * (alpha + backward) + (forward - backward) * self._cosh_less_one
        relax_along = (forward + backward) * self._sinh_over_gap
        relax_hoop = self._hoop_growth * (alpha + (1 - alpha) / (1 + self._hoop_growth))

        # Strain across the principal axes turns them, more strongly the greater the stretch.
        excess = (1 + self._cosh_less_one) / self._sinh_over_gap - 1
        across = wi * (difference * d_shear - shear * d_difference)
        turn = 2 * wi * (spin + excess * across / self._gap**2)
        return (
            2 * d_mean - relax_mean / wi,
            2 * d_difference - turn * shear - relax_along * difference,
            2 * d_shear + turn * difference - relax_along * shear,
            2 * d_hoop - relax_hoop / wi,
        )
