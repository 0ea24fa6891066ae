"""Swimmers that are long beside their radius, as a bacterium with its flagella is.

The search covers the flow of one with a row of compact swimmers. Such a row is one swimmer if two
opposite forces explain the flow as well, by the Bayesian information criterion. Lengths are in
radii.
"""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import least_squares
from scipy.sparse.csgraph import connected_components

from partiforce.active.fit.least_squares import CUTOFF, FELT_WITHIN
from partiforce.active.fit.noise import sharing, white_noise
from partiforce.active.kernels import Kernel, superposed, turned
from partiforce.active.vectors import Complex, VectorField
from partiforce.numerics.arrays import Array, Indices

_MAX_LINK = 5.0  # between neighbours in a row
_MAX_SKEW = np.radians(15)  # of their joint stresslet, from the line that joins them
_MIN_LENGTH, _MAX_STEPS = 0.5, 30


@dataclass(frozen=True)
class ForcePair:
    """Two opposite forces on one axis, each with a source dipole for the body that exerts it."""

    kernel: Kernel
    # Those of a compact swimmer with the same far field; then the distance between the forces,
    # and half the difference between their dipoles.
    parameters: Array

    @property
    def swimmer(self) -> Array:
        return self.parameters[:-2]

    def flow(self, points: Complex) -> Complex:
        x, y, theta, stresslet, dipole, *net, length, excess = self.parameters
        total = np.zeros(points.shape, dtype=complex)
        for side in (1, -1):
            offsets = points - complex(x, y) - side * length / 2 * np.exp(1j * theta)
            force = complex(*net) / 2 - side * stresslet / length * np.exp(1j * theta)
            total += turned(self.kernel.force(offsets), float(np.angle(force)), abs(force))
            total += turned(self.kernel.modes(offsets)[1], theta, dipole / 2 + side * excess)
        return total


def rows_of(swimmers: Array) -> list[Indices]:
    """The groups of close swimmers that push or pull along the line through them."""
    links = (centres := swimmers[:, 0] + 1j * swimmers[:, 1]) - centres[:, None]
    tensors, forces = _tensors(swimmers), _forces(swimmers)
    joint = tensors + tensors[:, None] - (forces - forces[:, None]) * links / 2
    is_along = np.abs(np.sin(np.angle(joint) - 2 * np.angle(links))) < np.sin(2 * _MAX_SKEW)
    count, labels = connected_components(is_along & (np.abs(links) < _MAX_LINK), directed=False)
    return [row for label in range(count) if len(row := np.flatnonzero(labels == label)) > 1]


def force_pair(
    field: VectorField, residual: Complex, row: Array, kernel: Kernel, least_noise: float
) -> tuple[ForcePair, Array] | None:
    """The one swimmer that replaces the row, and its standard errors; None if the row is better."""
    start = _first_guess(row)
    offsets = field.points - complex(*start[:2])
    reach = start[-2] + FELT_WITHIN * max(1, *field.steps)
    used = np.isfinite(residual) & (np.abs(offsets) < reach)
    points, noise = field.points[used], max(white_noise(residual), least_noise)
    alone = residual[used] + superposed(kernel, row, points)
    trends = np.array([np.ones(len(points)), offsets[used].real, offsets[used].imag])

    def left(values: Array) -> Array:
        trend = (values[-6:-3] + 1j * values[-3:]) @ trends
        return np.asarray(
            (alone - ForcePair(kernel, values[:-6]).flow(points) - trend) / noise
        ).view(float)

    lowest = np.full(len(start) + 6, -np.inf)
    lowest[len(start) - 2] = _MIN_LENGTH
    fit = least_squares(
        left,
        np.append(start, np.zeros(6)),
        bounds=(lowest, np.inf),
        loss="cauchy",
        f_scale=CUTOFF,
        x_scale="jac",
        ftol=1e-4,
        max_nfev=_MAX_STEPS,
    )
    grid = np.full(used.shape, np.nan, dtype=complex)
    grid[used] = fit.fun.view(complex) / (1 + np.abs(fit.fun.view(complex) / CUTOFF) ** 2)
    rows_chi2 = CUTOFF**2 * np.log1p((residual[used].view(float) / (CUTOFF * noise)) ** 2).sum()
    shared, spared = sharing(grid), row.size - len(start)
    if 2 * fit.cost - rows_chi2 > shared * spared * np.log(len(fit.fun)):
        return None
    jacobian = np.asarray(fit.jac, dtype=float)
    variances = np.diag(np.linalg.pinv(jacobian.T @ jacobian, hermitian=True)) * shared
    return ForcePair(kernel, fit.x[:-6]), np.sqrt(variances[: kernel.parameters])


def _first_guess(row: Array) -> Array:
    centres, forces = row[:, 0] + 1j * row[:, 1], _forces(row)
    offsets = centres - (middle := centres.mean())
    theta = np.angle(np.sum(offsets**2)) / 2
    axis = np.exp(1j * theta)
    stresslet = (np.sum(_tensors(row) - forces * offsets) / axis**2).real
    # Each compact swimmer covers an equal part of the length.
    length = np.ptp((offsets / axis).real) * (len(row) - 0.5) / (len(row) - 1)
    net = row[:, 5:].sum(axis=0)
    return np.array([middle.real, middle.imag, theta, stresslet, 0, *net, length, 0])


def _tensors(swimmers: Array) -> Complex:
    """Each stresslet's part within the plane, which turns twice as fast as the swimmer."""
    return np.asarray(swimmers[:, 3] * np.exp(2j * swimmers[:, 2]))


def _forces(swimmers: Array) -> Complex:
    return np.array([complex(*swimmer[5:]) for swimmer in swimmers], dtype=complex)
