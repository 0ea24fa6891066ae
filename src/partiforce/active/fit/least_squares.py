"""Robust least squares for given swimmers over a polynomial background flow.

Lengths are in radii. The normal equations are summed in pieces, since the Jacobian of a large
field, which SciPy's solvers would hold whole, runs to gigabytes.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress, pairwise

import numpy as np

from partiforce.active.fit.noise import RAYLEIGH_MEDIAN, sharing
from partiforce.active.fit.tiles import Background, Tiles
from partiforce.active.kernels.swimmer import Swimmer, superposed
from partiforce.active.vectors import Complex, Scatter
from partiforce.numerics.arrays import Array, Indices, Mask

CUTOFF = 3.0  # Cauchy's weight is a half at this many standard deviations
_MAX_STEPS = 25
_MANY = 12  # swimmers; fewer are quicker without tiles


@dataclass(frozen=True)
class Solution:
    swimmers: list[Swimmer]
    background: Complex  # the polynomial's coefficients
    left: Complex  # of each known vector, within the bodies too
    weights: Array  # likewise; 0 within a body


def cauchy_loss(residual: Complex | Array) -> Array:
    """Of each vector, given in standard deviations: its χ² where that is small."""
    return np.asarray(CUTOFF**2 * np.log1p((residual.real**2 + residual.imag**2) / CUTOFF**2))


class Problem:
    def __init__(
        self,
        points: Complex,
        velocity: Complex,
        background: Background,
        scatter: Scatter | None = None,
        noise: Array | None = None,
    ) -> None:
        """`noise` is each vector's, where they differ; residuals are then in that unit."""
        self.known, self.background = np.isfinite(velocity), background
        self.points, self.velocity = points[self.known], velocity[self.known]
        if scatter:
            self.points = np.append(self.points, scatter.other_points)
            self.velocity = np.append(self.velocity, scatter.other_velocity)
        self._precision = 1.0 if noise is None else 1 / noise[self.known]
        self._tilings: dict[bool, Tiles] = {}

    def solve(
        self, swimmers: Sequence[Swimmer], background: Complex, least_noise: float, tolerance: float
    ) -> Solution:
        """Levenberg-Marquardt on Cauchy's loss, whose scale follows the residual down to
        `least_noise`. It stops when a step is within `tolerance` standard errors."""
        swimmers, rows = list(swimmers), _rows(swimmers)
        residual, damping = self.residual(swimmers, background), 1e-7
        for _ in range(_MAX_STEPS):
            fluid, sizes = self.in_fluid(swimmers), np.abs(residual)
            noise = np.median(sizes) / RAYLEIGH_MEDIAN
            scale = max(noise, least_noise)
            excess = (sizes / (CUTOFF * scale)) ** 2
            weights, loss = fluid / (1 + excess), CUTOFF**2 * np.log1p(excess) @ fluid
            (normal,), gradient = self._normal_equations(swimmers, [weights], weights * residual)
            enough = len(gradient) * (tolerance * max(noise, least_noise / 10)) ** 2
            while True:
                step = np.linalg.solve(normal + damping * _damper(normal), gradient)
                moved = [each.moved(step[own]) for each, own in zip(swimmers, rows, strict=True)]
                trial = moved, background + step[-2 * len(background) :].view(complex)
                left, is_last = self.residual(*trial), not step @ gradient > enough
                if is_last or cauchy_loss(left / scale) @ fluid < loss:
                    break
                damping = max(10 * damping, 1e-3)
            (swimmers, background), residual, damping = trial, left, max(damping / 10, 1e-7)
            if is_last:
                break
        return Solution(swimmers, background, residual, weights)

    def covariances(self, solution: Solution) -> list[Array]:
        """For each swimmer, Huber's two estimates, of which the larger serves: one assumes that the
        noise is the same everywhere, and the other runs low where few vectors decide. Shared noise
        widens both."""
        swimmers, slopes = solution.swimmers, solution.weights**2
        pull = solution.weights * solution.left
        squares = np.abs(pull) ** 2 / 2
        (bread, meat), _ = self._normal_equations(swimmers, [slopes, squares], pull)
        inverse = np.linalg.inv(bread + 1e-9 * _damper(bread))
        both = np.array([inverse * squares.sum() / slopes.sum(), inverse @ meat @ inverse])
        both *= sharing(self.on_grid(np.where(slopes > 0, pull, np.nan)))
        return [both[:, own][:, :, own] for own in _rows(swimmers)]

    def on_grid(self, values: Complex) -> Complex:
        """The known vectors' values, with NaN at the others."""
        grid = np.full(self.known.shape, np.nan, dtype=complex)
        grid[self.known] = values[: np.count_nonzero(self.known)]
        return grid

    def fluid_residual(self, solution: Solution) -> Complex:
        """On the grid; NaN where a vector is missing or within a body."""
        return self.on_grid(np.where(solution.weights > 0, solution.left, np.nan))

    def residual(self, swimmers: Sequence[Swimmer], background: Complex) -> Complex:
        tiles, left = self._tiles(swimmers), self.velocity.copy()
        near, smooth = tiles.near(swimmers), np.tensordot(background, tiles.background, 1)
        for swimmer, is_near in zip(swimmers, near, strict=True):
            if not is_near.all():
                smooth += tiles.projected(swimmer.flow(tiles.nodes)[None])[0] * ~is_near[:, None]
        for piece in tiles.pieces:
            flow = superposed(compress(swimmers, near[:, piece.tile]), piece.points)
            parts = piece.basis.T @ smooth[piece.tile].view(float).reshape(-1, 2)
            left[piece.vectors] -= flow + parts.view(complex)[:, 0]
        return np.asarray(left * self._precision)

    def in_fluid(self, swimmers: Sequence[Swimmer]) -> Mask:
        tiles, fluid = self._tiles(swimmers), np.ones(len(self.points), dtype=bool)
        solid = [each for each in swimmers if each.solids]
        near = tiles.near(solid)
        for piece in tiles.pieces:
            for swimmer in compress(solid, near[:, piece.tile]):
                fluid[piece.vectors] &= ~swimmer.covers(piece.points)
        return fluid

    def _tiles(self, swimmers: Sequence[Swimmer]) -> Tiles:
        if (is_many := len(swimmers) >= _MANY) not in self._tilings:
            count = len(swimmers) if is_many else 1
            self._tilings[is_many] = Tiles(self.points, self.background, count)
        return self._tilings[is_many]

    def _normal_equations(
        self, swimmers: Sequence[Swimmer], weightings: list[Array], pull: Complex
    ) -> tuple[Array, Array]:
        """JᵀWJ for each weighting W, and Jᵀ pull. Within a piece, J is the near swimmers' rows,
        plus the tile's polynomials times `smooth`."""
        tiles, rows = self._tiles(swimmers), _rows(swimmers)
        near = tiles.near(swimmers)
        smooth = _smooth_rows(tiles, swimmers, near)
        normals = np.zeros((len(weightings), len(smooth), len(smooth)))
        gradient, pull = np.zeros(len(smooth)), pull * self._precision
        roots = [np.sqrt(weights) * self._precision for weights in weightings]
        for piece in tiles.pieces:
            chosen, far = near[:, piece.tile], smooth[:, piece.tile]
            own = np.concatenate([np.empty(0, dtype=np.intp), *compress(rows, chosen)])
            parts = [each.jacobian(piece.points) for each in compress(swimmers, chosen)]
            exact = np.concatenate([np.empty((0, len(piece.points)), dtype=complex), *parts])
            pulled = pull[piece.vectors]
            gradient[own] += exact.view(float) @ pulled.view(float)
            gradient += far.view(float) @ (piece.basis @ pulled.view(float).reshape(-1, 2)).ravel()
            for normal, root in zip(normals, roots, strict=True):
                _add_products(normal, own, exact, far, piece.basis, root[piece.vectors])
        return normals, gradient


def standard_errors(covariance: Array, slopes: Array | None = None) -> Array:
    """Of a swimmer's parameters, or of the quantities that have those slopes by them."""
    if slopes is not None:
        covariance = slopes @ covariance @ slopes.T
    return np.asarray(np.sqrt(np.abs(np.diagonal(covariance, axis1=1, axis2=2)).max(axis=0)))


def _rows(swimmers: Sequence[Swimmer]) -> list[Indices]:
    """Where each swimmer's parameters stand. The background's follow them."""
    ends = np.cumsum([0, *(len(each.free) for each in swimmers)])
    return [np.arange(*pair) for pair in pairwise(ends)]


def _smooth_rows(tiles: Tiles, swimmers: Sequence[Swimmer], near: Mask) -> Complex:
    """The Jacobian as polynomials, indexed [parameter, tile, polynomial]; 0 for near swimmers."""
    shape = tiles.background.shape[1:]
    blocks = [
        np.zeros((len(swimmer.free), *shape), dtype=complex)
        if is_near.all()
        else tiles.projected(swimmer.jacobian(tiles.nodes)) * ~is_near[:, None]
        for swimmer, is_near in zip(swimmers, near, strict=True)
    ]
    background = tiles.background[:, None] * np.array([1, 1j])[:, None, None]
    return np.concatenate([*blocks, background.reshape(-1, *shape)])


def _add_products(
    normal: Array, own: Indices, exact: Complex, far: Complex, basis: Array, root: Array
) -> None:
    """Adds a piece's JᵀWJ, where W is `root` squared."""
    count = len(own)
    stack = np.concatenate([exact.real, exact.imag, basis])
    stack *= root
    gram = stack @ stack.T
    u, v, terms = slice(count), slice(count, 2 * count), slice(2 * count, None)
    flat = np.hstack([far.real, far.imag])
    cross = np.hstack([gram[u, terms], gram[v, terms]]) @ flat.T
    normal += np.hstack([far.real @ gram[terms, terms], far.imag @ gram[terms, terms]]) @ flat.T
    normal[own] += cross
    normal[:, own] += cross.T
    normal[own[:, None], own] += gram[u, u] + gram[v, v]


def _damper(normal: Array) -> Array:
    """Marquardt's diagonal, with a floor for parameters that the data does not touch."""
    return np.diag(np.diag(normal) + 1e-12 * normal.max() + np.finfo(float).tiny)
