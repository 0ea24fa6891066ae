"""Robust least squares for a given number of swimmers over a polynomial background flow.

Lengths are in radii. The normal equations are summed in pieces, since the Jacobian of a large
field, which SciPy's solvers would hold whole, runs to gigabytes.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.polynomial.legendre import legvander

from partiforce.active.fit.noise import sharing
from partiforce.active.kernels import Kernel, combined, superposed, turned, turning
from partiforce.active.vectors import Complex, VectorField
from partiforce.numerics.arrays import Array, Mask

_PIECE = 4096
CUTOFF = 3.0  # Cauchy's weight is a half at this many standard deviations
_RAYLEIGH_MEDIAN = np.sqrt(2 * np.log(2))
_NUDGE = 1e-5
FELT_WITHIN = 12.0  # farther vectors say next to nothing of a swimmer's position
_MAX_STEPS = 25


@dataclass(frozen=True)
class Solution:
    swimmers: Array
    background: Complex  # the polynomial's coefficients
    residual: Complex  # on the grid; NaN where a vector is missing or within a body
    weights: Array  # likewise


class Problem:
    def __init__(self, field: VectorField, kernel: Kernel, degree: int, span: Array) -> None:
        """`span` is the half-width and half-height over which the background is a polynomial."""
        self.field, self.kernel, self.known = field, kernel, np.isfinite(field.velocity)
        self.points, self.velocity = field.points[self.known], field.velocity[self.known]
        along_x = legvander(self.points.real / span[0], degree).T
        along_y = legvander(self.points.imag / span[1], degree).T
        self.basis = np.array(
            [along_x[i] * along_y[j] for i in range(degree + 1) for j in range(degree + 1 - i)]
        )

    def solve(
        self, swimmers: Array, background: Complex, least_noise: float, tolerance: float
    ) -> Solution:
        """Levenberg-Marquardt on Cauchy's loss, whose scale follows the residual down to
        `least_noise`. It stops when a step is within `tolerance` standard errors."""
        residual, damping = self._residual(swimmers, background), 1e-7
        for _ in range(_MAX_STEPS):
            fluid = self._in_fluid(swimmers)
            noise = np.median(np.abs(residual)) / _RAYLEIGH_MEDIAN
            cutoff = CUTOFF * max(noise, least_noise)
            excess = np.abs(residual / cutoff) ** 2
            weights, loss = fluid / (1 + excess), np.log1p(excess[fluid]).sum()
            (normal,), gradient = self._normal_equations(swimmers, [weights], weights * residual)
            enough = len(gradient) * (tolerance * max(noise, least_noise / 10)) ** 2
            while True:
                step = np.linalg.solve(normal + damping * _damper(normal), gradient)
                moved = swimmers + step[: swimmers.size].reshape(swimmers.shape)
                trial = moved, background + step[swimmers.size :].view(complex)
                left, is_last = self._residual(*trial), step @ gradient <= enough
                if is_last or np.log1p(np.abs(left[fluid] / cutoff) ** 2).sum() < loss:
                    break
                damping = max(10 * damping, 1e-3)
            (swimmers, background), residual, damping = trial, left, max(damping / 10, 1e-7)
            if is_last:
                break
        grids = np.full((2, *self.known.shape), np.nan, dtype=complex)
        grids[:, self.known] = np.where(fluid, [residual, weights], np.nan)
        return Solution(swimmers, background, grids[0], grids[1].real)

    def standard_errors(self, solution: Solution) -> Array:
        """The larger of Huber's two estimates: one assumes that the noise is the same everywhere,
        and the other runs low where few vectors decide. Shared noise widens both."""
        swimmers, pull = solution.swimmers, solution.weights * solution.residual
        slopes = np.nan_to_num(solution.weights[self.known]) ** 2
        squares = np.nan_to_num(np.abs(pull[self.known])) ** 2 / 2
        (bread, meat), _ = self._normal_equations(
            swimmers, [slopes, squares], slopes.astype(complex)
        )
        inverse = np.linalg.inv(bread + 1e-9 * _damper(bread))
        even = np.diag(inverse) * squares.sum() / slopes.sum()
        variances = np.maximum(even, np.diag(inverse @ meat @ inverse)) * sharing(pull)
        return np.reshape(np.sqrt(np.abs(variances[: swimmers.size])), swimmers.shape)

    def _pieces(self) -> Iterator[slice]:
        return (slice(start, start + _PIECE) for start in range(0, len(self.points), _PIECE))

    def _residual(self, swimmers: Array, background: Complex) -> Complex:
        flow = [superposed(self.kernel, swimmers, self.points[piece]) for piece in self._pieces()]
        smooth = background.real @ self.basis + 1j * (background.imag @ self.basis)
        return np.asarray(self.velocity - np.concatenate(flow) - smooth)

    def _in_fluid(self, swimmers: Array) -> Mask:
        fluid = np.ones(len(self.points), dtype=bool)
        for swimmer in swimmers if self.kernel.body else ():
            fluid &= np.abs(self.points - complex(*swimmer[:2])) >= self.kernel.body
        return fluid

    def _normal_equations(
        self, swimmers: Array, weightings: list[Array], pull: Complex
    ) -> tuple[Array, Array]:
        """JᵀWJ for each weighting W, and Jᵀ pull."""
        size = swimmers.size + 2 * len(self.basis)
        normals, gradient = np.zeros((len(weightings), size, size)), np.zeros(size)
        for piece in self._pieces():
            points = self.points[piece]
            jacobian = np.zeros((size, len(points)), dtype=complex)
            for index, swimmer in enumerate(swimmers):
                self._differentiate(swimmer, points, jacobian[index * len(swimmer) :])
            jacobian[swimmers.size :: 2].real = self.basis[:, piece]
            jacobian[swimmers.size + 1 :: 2].imag = self.basis[:, piece]
            gradient += jacobian.view(float) @ pull[piece].view(float)
            for normal, weights in zip(normals, weightings, strict=True):
                rows = jacobian.view(float) * np.sqrt(weights[piece]).repeat(2)
                normal += rows @ rows.T
        return normals, gradient

    def _differentiate(self, swimmer: Array, points: Complex, rows: Complex) -> None:
        """Fills a row with the derivative of the swimmer's flow by each of its parameters."""
        offsets, theta, strengths = points - complex(*swimmer[:2]), swimmer[2], swimmer[3:]
        stresslet, dipole, *force = self.kernel.modes(offsets)
        rows[2] = turning(stresslet, theta, strengths[0]) + turning(dipole, theta, strengths[1])
        rows[3], rows[4] = turned(stresslet, theta), turned(dipole, theta)
        if force:
            rows[5], rows[6] = turned(force[0], 0), turned(force[0], np.pi / 2)
        near = np.flatnonzero(np.abs(offsets) < FELT_WITHIN * max(1, *self.field.steps))
        if len(near):
            here = strengths @ rows[3 : len(swimmer), near]
            for row, nudge in enumerate((_NUDGE, 1j * _NUDGE)):
                there = combined(self.kernel.modes(offsets[near] - nudge), theta, strengths)
                rows[row, near] = (there - here) / _NUDGE


def _damper(normal: Array) -> Array:
    """Marquardt's diagonal, with a floor for parameters that the data does not touch."""
    return np.diag(np.diag(normal) + 1e-12 * normal.max())
