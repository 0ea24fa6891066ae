"""The vectors around one swimmer, condensed so that many models can be tried on them quickly.

They are averaged in bins that grow with the distance, as the flow's own scale does. Some 600 bins
then hold nearly all that the vectors say of the swimmer.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import numpy as np

from partiforce.active.fit.least_squares import Problem, cauchy_loss
from partiforce.active.fit.noise import noise_level, stand_alone, white_noise
from partiforce.active.fit.patches import best_aim, misfits
from partiforce.active.fit.scaled import FAINTEST, Scaled
from partiforce.active.fit.tiles import Background
from partiforce.active.kernels.swimmer import Swimmer, superposed
from partiforce.active.vectors import Complex, VectorField
from partiforce.numerics.arrays import Array, Indices, Mask

REACH, _FEWEST_CELLS = 8.0, 14  # a site's half-width in radii, and in cells
_SECTORS, _INNERMOST = 32, 0.4  # the rings start at this many radii
_ROUGH = 0.1  # of the flow, to which a first model is held
_WINDOWED = 0.02  # likewise, for one with windows: PIV does not weight them quite evenly
_SUSPECT = 4.5  # standard deviations
_SMOOTHEST = 2.5  # noise over its white estimate, with windows that overlap by 75%
_QUICK = 0.3  # of the highest speed
_UNDITHERED = 0.45  # noise below this many last digits leaves the rounding systematic
_ANGLES = np.radians(np.arange(0, 360, 15))


@dataclass(frozen=True)
class Trial:
    swimmers: list[Swimmer]
    loss: float  # χ², but for wild bins
    criterion: float  # Schwarz's Bayesian information criterion

    @property
    def swimmer(self) -> Swimmer:
        return self.swimmers[0]


@dataclass(frozen=True)
class Neighbourhood:
    points: Complex
    velocity: Complex
    noise: Array  # of each bin's mean
    background: Background
    price: float  # of a parameter: the logarithm of the number of independent values
    level: float  # the noise of one vector, as if none were shared

    @cached_property
    def problem(self) -> Problem:
        return Problem(self.points, self.velocity, self.background, noise=self.noise)

    @cached_property
    def _trends(self) -> Complex:
        return np.linalg.qr((self.background.basis(self.points) / self.noise).T)[0].astype(complex)

    def with_v_reversed(self) -> "Neighbourhood":
        return replace(self, velocity=self.velocity.conj())

    def fit(self, *swimmers: Swimmer) -> Trial:
        """A bin within a body counts as moving with the body, if that suits it better than the
        flow does. So models with different bodies are judged on the same bins."""
        left = self.problem.residual(swimmers, self.background.none)
        basis = self.background.basis(self.points) / self.noise
        roots = np.sqrt(self.problem.in_fluid(swimmers)) / (
            1 + np.abs(left) / np.median(abs(left) + 1)
        )
        start = np.linalg.lstsq((basis * roots).T, left * roots)[0].astype(complex)
        solution = self.problem.solve(swimmers, start, 1.0, 0.25)
        losses, inside = cauchy_loss(solution.left), solution.weights == 0
        if inside.any():
            own = self.velocity[inside]
            rigid = own - complex(np.median(own.real), np.median(own.imag))
            losses[inside] = np.minimum(losses[inside], cauchy_loss(rigid / self.noise[inside]))
        loss, count = float(losses.sum()), sum(len(each.free) for each in swimmers)
        return Trial(solution.swimmers, loss, loss + count * self.price)

    def guesses(self, model: Swimmer, places: Iterable[complex]) -> list[Swimmer]:
        """The model in each of its kernel's shapes, aimed, with its centre or one of its solid
        parts at each place; the best first."""
        is_even = "spread" not in model.free  # half a turn only changes the strengths' signs
        angles, found = _ANGLES[: len(_ANGLES) // (1 + is_even)], []
        values, headings = self._detrended(self.velocity / self.noise), np.exp(1j * angles)[:, None]
        for place, shape in product(places, model.kernel.shapes):
            shaped = model.having(**shape)
            for part in {0j, *(at for at, _ in shaped.solids)}:
                offsets = self.points - place + part * headings
                # Within its extent the flow is too steep for a first guess, and counts as none.
                weights = (np.abs(offsets) > shaped.extent * bool(shaped.solids)) / self.noise
                flows = self._detrended(shaped.turned_flows(offsets, angles) * weights[:, None])
                swimmer, gain = best_aim(shaped, angles, flows, values)
                found.append((gain, swimmer.at(place - part * swimmer.heading)))
        return [swimmer for _, swimmer in sorted(found, key=lambda pair: -pair[0])]

    def _detrended(self, values: Complex) -> Complex:
        rows = values.reshape(-1, len(self.points))
        return np.asarray(values - (rows @ self._trends @ self._trends.T).reshape(values.shape))


class Site:
    """The vectors near a place, less the flow of all but what is there."""

    def __init__(self, scaled: Scaled, field: VectorField) -> None:
        self.scaled, self.field = scaled, field
        span = np.array([np.ptp(field.x), np.ptp(field.y)]) / 2 + field.steps[::-1]
        is_most = field.velocity.size > scaled.field.velocity.size / 2
        degree = scaled.background.degree if is_most else min(scaled.background.degree, 2)
        self.background = Background(degree, span, complex(field.x.mean(), field.y.mean()))

    @classmethod
    def cut(
        cls,
        scaled: Scaled,
        residual: Complex,
        centre: complex,
        own: Sequence[Swimmer],
        extent: float,
    ) -> "Site":
        """From the whole field's residual, with the flow of its `own` swimmers put back."""
        extent = max((abs(each.centre - centre) + each.extent for each in own), default=extent)
        reach = max(REACH + 2 * (extent - 1), _FEWEST_CELLS * scaled.field.steps.max())
        nearest = complex(*np.clip([centre.real, centre.imag], -scaled.span, scaled.span))
        box = scaled.field.box(nearest, reach)
        alone = residual[box] + superposed(own, scaled.field.points[box])
        return cls(scaled, scaled.field.part(box, alone))

    def without(self, vectors: Mask) -> "Site":
        velocity = np.where(vectors, np.nan, self.field.velocity)
        return Site(self.scaled, replace(self.field, velocity=velocity))

    def busiest(self, place: complex) -> complex:
        """The middle of the quick flow around the place."""
        squares = np.nan_to_num(np.abs(self._tame) ** 2)
        for _ in range(2):
            near = squares * (np.abs(self.field.points - place) < REACH * 0.6)
            weights = np.minimum(near / (np.sort(near, axis=None)[-8:][0] or 1), 1)
            weights *= weights > _QUICK**2
            place = np.average(self.field.points, weights=weights) if weights.any() else place
        return complex(place)

    def rough(self, centre: complex, reach: float = np.inf) -> Neighbourhood:
        """For a first model, which is held to a tenth of the flow at each distance."""
        velocity, level = self._tame, white_noise(self._tame)
        used = np.isfinite(velocity) & (np.abs(self.field.points - centre) < reach)
        bins = _Bins(self.field.points[used], centre)
        means = bins.mean(velocity[used])
        rings = np.unique(bins.rings, return_inverse=True)[1]
        squares = (np.bincount(rings, np.abs(means) ** 2) / np.bincount(rings))[rings]
        variance = level**2 / bins.counts + _ROUGH**2 * squares + self._floor(level)
        price = np.log(2 * max(used.sum(), 1))
        return Neighbourhood(bins.points, means, np.sqrt(variance), self.background, price, level)

    def around(self, *swimmers: Swimmer) -> Neighbourhood:
        """With the noise that those swimmers leave. Only their residual is averaged, so the bins'
        size does not blur their flow."""
        points, flow = self.field.points, superposed(swimmers, self.field.points)
        left = self.field.velocity - flow
        fluid = np.isfinite(left) & ~np.any([each.covers(points) for each in swimmers], axis=0)
        noise = np.where(fluid, left - self._trend(left, fluid), np.nan)
        level, shared = noise_level(noise)
        used = np.isfinite(left) & ~stand_alone(left, np.abs(noise) > _SUSPECT * level)

        bins = _Bins(points[used], complex(np.mean([each.centre for each in swimmers])))
        own = superposed(swimmers, bins.points)
        growth = _growth(noise, np.abs(flow), level)
        growth += _WINDOWED**2 * any("window" in each.values for each in swimmers)
        single = level**2 + growth * np.abs(own) ** 2
        variance = single * shared / bins.counts + self._floor(level)
        price = np.log(2 * max(used.sum() / shared, 10))
        velocity = bins.mean(left[used]) + own
        level = float(np.sqrt(level**2 * shared + self._floor(level)))
        return Neighbourhood(
            bins.points, velocity, np.sqrt(variance), self.background, price, level
        )

    def misfit(self, swimmer: Swimmer) -> float:
        left = self._tame - swimmer.flow(self.field.points)
        return float(misfits(self.field, left, [swimmer])[0])

    def _trend(self, values: Complex, used: Mask) -> Complex:
        """A robust fit of the background, to a few hundred of the values."""
        some = np.flatnonzero(used)[:: 1 + used.sum() // 400]
        basis, own = self._basis[:, some].T, values.flat[some]
        coefficients = np.zeros(len(self._basis), dtype=complex)
        for _ in range(3 * bool(len(some))):
            sizes = np.abs(own - basis @ coefficients)
            roots = 1 / np.hypot(sizes, 2 * np.median(sizes) + 1e-12)
            coefficients = np.linalg.lstsq(basis * roots[:, None], own * roots)[0]
        parts = self._basis.T @ coefficients.view(float).reshape(-1, 2)
        return np.asarray(parts.view(complex).reshape(values.shape))

    @cached_property
    def _tame(self) -> Complex:
        """The vectors without the wild ones, of which only the quick can do harm."""
        velocity, sizes = self.field.velocity, np.abs(self.field.velocity)
        typical = np.median(sizes[np.isfinite(sizes)]) if self.field.valid else 0
        return np.where(stand_alone(velocity, sizes > 2 * typical), np.nan, velocity)

    @cached_property
    def _basis(self) -> Array:
        return self.background.basis(self.field.points.ravel())

    def _floor(self, level: float) -> float:
        """The variance that no averaging removes."""
        digit = self.scaled.rounding
        rounding = digit**2 / 12 * (level < _UNDITHERED * digit)
        return float((FAINTEST * self.scaled.peak) ** 2 + rounding)


class _Bins:
    def __init__(self, points: Complex, centre: complex) -> None:
        offsets, width = points - centre, 2 * np.pi / _SECTORS
        squares = np.maximum((offsets.real**2 + offsets.imag**2) / _INNERMOST**2, 1)
        rings = (np.log(squares) / (2 * width)).astype(np.intp)
        sectors = ((np.angle(offsets) + np.pi) / width).astype(np.intp) % _SECTORS
        self._index: Indices = rings * _SECTORS + sectors
        counts = np.bincount(self._index)
        self._filled = np.flatnonzero(counts)
        self.counts, self.rings = counts[self._filled], self._filled // _SECTORS
        self.points = self.mean(points)

    def mean(self, values: Complex) -> Complex:
        u, v = (np.bincount(self._index, part)[self._filled] for part in (values.real, values.imag))
        return np.asarray((u + 1j * v) / self.counts)


def _growth(noise: Complex, speed: Array, level: float) -> float:
    """How the noise's variance grows with the squared speed, as PIV's does in a steep flow."""
    fluid = np.isfinite(noise)
    quick = fluid & (speed > _QUICK * speed[fluid].max(initial=0))
    overall = white_noise(noise)
    if not (overall and quick.any()):
        return 0.0
    rows, columns = (slice(each.min(), each.max() + 1) for each in np.nonzero(quick))
    near = white_noise(np.where(quick, noise, np.nan)[rows, columns])
    excess = (near / overall) ** 2 - 1 - 2 / np.sqrt(quick.sum())  # less what chance would give
    return float(
        max(excess, 0) * min(level, _SMOOTHEST * overall) ** 2 / np.median(speed[quick]) ** 2
    )
