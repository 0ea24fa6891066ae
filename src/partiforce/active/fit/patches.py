"""The vectors around one place, less the uniform and linear flow that distant causes give them."""

from collections.abc import Sequence

import numpy as np
from scipy.ndimage import gaussian_filter

from partiforce.active.fit.noise import white_noise
from partiforce.active.kernels.swimmer import Swimmer
from partiforce.active.vectors import Complex, VectorField
from partiforce.numerics.arrays import Array

FEWEST_VECTORS = 16
_ANGLES = np.radians(np.arange(0, 180, 3))
# A round swimmer's flow has harmonics of its angle up to the second, so five angles give them all.
_FIVE = np.radians(np.arange(0, 360, 72))
_FROM_FIVE = np.cos(np.multiply.outer(_ANGLES[:, None] - _FIVE, np.arange(-2, 3))).mean(axis=-1)


def reach(field: VectorField, extent: float = 1.0) -> float:
    """A patch's radius, in radii: the swimmer's near field, but never less than a few cells."""
    return float(max(3 * extent, 4 * field.steps.max()))


def best_aim(
    swimmer: Swimmer, angles: Array, flows: Complex, values: Complex
) -> tuple[Swimmer, float]:
    """The swimmer with the angle and strengths that best fit the values, and the sum of squares
    that it accounts for. `flows` are its `turned_flows`, weighted as the values are."""
    real = flows.view(float)
    overlaps, grams = real @ values.view(float), real @ real.swapaxes(1, 2)
    grams += np.eye(real.shape[1]) * (1e-12 * grams.max() + np.finfo(float).tiny)
    strengths = np.linalg.solve(grams, overlaps[..., None])[..., 0]
    gains = (strengths * overlaps).sum(axis=1)
    best = gains.argmax()
    found = dict(zip(swimmer.strengths, strengths[best], strict=True))
    return swimmer.having(theta=angles[best], **found), float(gains[best])


class Patch:
    def __init__(self, field: VectorField, values: Complex, swimmer: Swimmer) -> None:
        """`values` lie on the field's grid. Those within the swimmer's body are left out."""
        radius = reach(field, swimmer.extent)
        self.swimmer, self.box = swimmer, field.box(swimmer.centre, radius)
        points = field.points[self.box]
        offsets = points - swimmer.centre
        self.used = np.isfinite(values[self.box]) & (np.abs(offsets) <= radius)
        self.used &= ~swimmer.covers(points)
        self.offsets, self._steps = offsets[self.used], field.steps
        linear = np.array([np.ones(len(self.offsets)), self.offsets.real, self.offsets.imag])
        self._trends = np.linalg.qr(linear.T)[0].astype(complex)
        self.values = self.detrended(values[self.box][self.used])

    def detrended(self, values: Complex) -> Complex:
        rows = values.reshape(-1, values.shape[-1]) if values.size else values
        return np.asarray(values - (rows @ self._trends @ self._trends.T).reshape(values.shape))

    def best_swimmer(self) -> tuple[Swimmer, float]:
        """Every direction is tried, so no local minimum can mislead."""
        five = self.detrended(self.swimmer.turned_flows(self.offsets, _FIVE))
        flows = np.tensordot(_FROM_FIVE, five.view(float), 1).view(complex)
        return best_aim(self.swimmer, _ANGLES, flows, self.values)

    def structure(self, values: Complex, noise: float = 0.0) -> float:
        """The sum of squares of the values smoothed over half a radius, less what independent
        noise of that standard deviation would give."""
        grid = np.zeros(self.used.shape, dtype=complex)
        widths = np.maximum(0.5 * self.swimmer.values["radius"] / self._steps, 0.8)
        grid[self.used] = values
        squares = np.sum(np.abs(gaussian_filter(grid, widths, mode="constant")) ** 2)
        return float(max(squares - 2 * noise**2 * len(values) / (4 * np.pi * widths.prod()), 0))


def misfits(field: VectorField, residual: Complex, swimmers: Sequence[Swimmer]) -> Array:
    """For each swimmer, the size of the residual's structure around it over that of its flow."""
    noise, ratios = white_noise(residual), np.full(len(swimmers), np.inf)
    for index, swimmer in enumerate(swimmers):
        patch = Patch(field, residual, swimmer)
        if len(patch.values) >= FEWEST_VECTORS:
            if not (left := patch.structure(patch.values, noise)):
                ratios[index] = 0
            elif own := patch.structure(
                patch.detrended(swimmer.flow(patch.offsets + swimmer.centre))
            ):
                ratios[index] = np.sqrt(left / own)
    return ratios
