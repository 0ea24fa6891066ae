"""The vectors around one place, less the uniform and linear flow that distant causes give them."""

import numpy as np
from scipy.ndimage import gaussian_filter

from partiforce.active.kernels import Kernel, Mode, turned
from partiforce.active.vectors import Complex, VectorField
from partiforce.numerics.arrays import Array

FEWEST_VECTORS = 16
_ANGLES = np.radians(np.arange(0, 180, 3))


def reach(field: VectorField) -> float:
    """A patch's radius, in radii: the swimmer's near field, but never less than a few cells."""
    return float(max(3, 4 * field.steps.max()))


class Patch:
    def __init__(self, field: VectorField, values: Complex, centre: complex, body: float) -> None:
        """`values` lie on the field's grid. Those within `body` of the centre are left out."""
        radius = reach(field)
        self.box = tuple(
            slice(*np.searchsorted(axis, [middle - radius, middle + radius]))
            for axis, middle in ((field.y, centre.imag), (field.x, centre.real))
        )
        offsets = field.x[self.box[1]] + 1j * field.y[self.box[0], None] - centre
        distance = np.abs(offsets)
        self.used = np.isfinite(values[self.box]) & (distance <= radius) & (distance >= body)
        self.offsets, self._steps = offsets[self.used], field.steps
        linear = np.array([np.ones(len(self.offsets)), self.offsets.real, self.offsets.imag])
        self._trends = np.linalg.qr(linear.T)[0]
        self.values = self.detrended(values[self.box][self.used])

    def detrended(self, values: Complex) -> Complex:
        return np.asarray(values - values @ self._trends @ self._trends.T)

    def best_swimmer(self, kernel: Kernel) -> tuple[Array, float]:
        """Theta and the strengths that best fit a swimmer at the centre, and the sum of squares
        that it accounts for. Every direction is tried, so no local minimum can mislead."""
        stresslet, dipole, *force = kernel.modes(self.offsets)
        modes = [(stresslet, _ANGLES), (dipole, _ANGLES)]
        modes += [(mode, np.full_like(_ANGLES, axis)) for mode in force for axis in (0, np.pi / 2)]
        flows = np.stack([self._at_angles(*each) for each in modes], axis=1).view(float)
        overlaps = flows @ self.values.view(float)
        strengths = (np.linalg.pinv(flows @ flows.swapaxes(1, 2)) @ overlaps[..., None])[..., 0]
        gains = (strengths * overlaps).sum(axis=1)
        best = gains.argmax()
        return np.append(_ANGLES[best], strengths[best]), float(gains[best])

    def structure(self, values: Complex, noise: float = 0.0) -> float:
        """The sum of squares of the values smoothed over half a radius, less what independent
        noise of that standard deviation would give."""
        grid, widths = np.zeros(self.used.shape, dtype=complex), np.maximum(0.5 / self._steps, 0.8)
        grid[self.used] = values
        squares = np.sum(np.abs(gaussian_filter(grid, widths, mode="constant")) ** 2)
        return float(max(squares - 2 * noise**2 * len(values) / (4 * np.pi * widths.prod()), 0))

    def _at_angles(self, mode: Mode, angles: Array) -> Complex:
        terms = {m: self.detrended(term + 0j) for m, term in mode.items()}
        return turned(terms, angles[:, None])
