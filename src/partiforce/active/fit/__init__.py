"""The direct fit: how many swimmers a field holds, and their parameters with standard errors.

Swimmers are added in rounds on a thinned grid, each round fitting all of them together. Those
that do not explain the flow around them are then dropped, and the rest fitted to every vector.
Last, a row of them that is one long swimmer is joined.
"""

from dataclasses import dataclass, replace

import numpy as np

from partiforce.active.fit.detection import SIGNIFICANT, best_near, candidates
from partiforce.active.fit.force_pairs import force_pair, rows_of
from partiforce.active.fit.least_squares import Problem, Solution
from partiforce.active.fit.noise import white_noise, wild_vectors
from partiforce.active.fit.patches import FEWEST_VECTORS, Patch, reach
from partiforce.active.kernels import Kernel, combined, superposed
from partiforce.active.vectors import Complex, VectorField
from partiforce.numerics.arrays import Array, Mask

MAX_MISFIT, _GOOD_MISFIT = 0.25, 0.02
MAX_SWIMMERS = 200
_MAX_ROUNDS = 12
_FEW = 8  # are added in a round while none is credible, so that turbulence is soon given up
_AMPLE_AREA = 144.0  # square radii
_NOTABLE = 0.2  # of the strongest: a weaker place that is rejected goes unmentioned
_CLOSEST = 1.5  # radii between centres; bodies touch at 2
_SEARCH_CELLS, _SEARCH_VECTORS = 2.5, 4000  # thinning leaves this many to a radius, and in all
# Shares of the highest speed: what is smaller counts as noise, even in exact data.
_SEARCH_NOISE, _FINAL_NOISE, _FAINTEST = 0.02, 0.002, 0.001


@dataclass(frozen=True)
class Fit:
    """In the field's own axes and units, per unit viscosity."""

    swimmers: Array
    errors: Array
    misfit: Array  # of each swimmer; see `misfits`
    residual: Complex  # NaN at the vectors that were left out
    rejected: int = 0  # places that resemble a swimmer, but not closely enough
    joined: int = 0  # swimmers that were fitted as two opposite forces
    doubtful_rows: int = 0  # rows of swimmers that fit badly, and may each be one long swimmer


def fit_swimmers(
    field: VectorField, radius: float, kernel: Kernel, degree: int | None = None
) -> Fit:
    """`degree` is that of the background; by default it grows with the size of the field."""
    none = np.empty((0, kernel.parameters))
    centre = np.array([field.x.mean(), field.y.mean()])
    x, y = (field.x - centre[0]) / radius, (field.y - centre[1]) / radius
    span = np.array([x[-1], y[-1]])
    if degree is None:
        degree = int(np.clip(span.max() / 6, 2, 6))
    sample = thinned(VectorField(x, y, field.velocity))
    if np.isfinite(sample.velocity).sum() < FEWEST_VECTORS + (degree + 1) * (degree + 2):
        return Fit(none, none, np.empty(0), field.velocity * np.nan)

    # In units of the highest speed, so that no threshold depends on the user's units.
    known = sample.velocity[np.isfinite(sample.velocity)]
    speed = np.abs(known - known.mean()).max() or 1.0
    sample, whole = replace(sample, velocity=sample.velocity / speed), field.velocity / speed
    search = _Search(Problem(sample, kernel, degree, span))
    found = search.run()
    problem = Problem(VectorField(x, y, whole), kernel, degree, span)
    final = problem.solve(found.swimmers, found.background, _FINAL_NOISE * search.peak, 0.4)

    misfit = misfits(sample, found.residual, found.swimmers, kernel)
    fit = Fit(
        final.swimmers, problem.standard_errors(final), misfit, final.residual, search.rejected
    )
    fit = _joined(fit, search, problem.field)

    inside = (np.abs(fit.swimmers[:, :2]) <= span).all(axis=1)
    units = kernel.units(radius, speed)
    swimmers = forwards(fit.swimmers[inside] * units)
    swimmers[:, :2] += centre
    return replace(
        fit,
        swimmers=swimmers,
        errors=fit.errors[inside] * units,
        misfit=fit.misfit[inside],
        residual=fit.residual * speed,
    )


def forwards(swimmers: Array) -> Array:
    """The same swimmers, each pointing the way that makes its source dipole positive."""
    turned = swimmers.copy()
    turned[:, 2] = (swimmers[:, 2] + np.pi * (swimmers[:, 4] < 0)) % (2 * np.pi)
    turned[:, 4] = np.abs(swimmers[:, 4])
    return turned


def misfits(field: VectorField, residual: Complex, swimmers: Array, kernel: Kernel) -> Array:
    """For each swimmer, the size of the residual's structure around it over that of its flow."""
    noise, ratios = white_noise(residual), np.full(len(swimmers), np.inf)
    for index, swimmer in enumerate(swimmers):
        patch = Patch(field, residual, complex(*swimmer[:2]), kernel.body)
        if len(patch.values) >= FEWEST_VECTORS:
            own = combined(kernel.modes(patch.offsets), swimmer[2], swimmer[3:])
            if signal := patch.structure(patch.detrended(own)):
                ratios[index] = np.sqrt(patch.structure(patch.values, noise) / signal)
    return ratios


def thinned(field: VectorField) -> VectorField:
    """Enough of the vectors to find swimmers by, without the wild ones."""
    known = np.isfinite(field.velocity)
    most = np.sqrt(field.velocity.size / _SEARCH_VECTORS)
    down, across = np.maximum(np.minimum(1 / (_SEARCH_CELLS * field.steps), most), 1).astype(int)
    if known[::down, ::across].mean() < known.mean() / 2 or min(known.shape) < 8 * max(
        down, across
    ):
        down = across = 1
    nodes = np.s_[::down, ::across]
    wild = wild_vectors(field.velocity, nodes, field.steps.max() <= 1 / _SEARCH_CELLS)
    velocity = np.where(wild, np.nan, field.velocity[nodes])
    # Wild neighbours hide one another; those that are left now stand alone.
    velocity[wild_vectors(velocity, np.s_[:, :], is_resolved=False)] = np.nan
    return VectorField(field.x[::across], field.y[::down], velocity)


class _Search:
    def __init__(self, problem: Problem) -> None:
        self.problem, self.field, self.kernel = problem, problem.field, problem.kernel
        none = np.empty((0, self.kernel.parameters))
        self.best = problem.solve(none, np.zeros(len(problem.basis), dtype=complex), 1.0, 1.0)
        # Measured against the background, which may be far quicker than any swimmer's flow.
        self.peak = max(float(np.nanmax(np.abs(self.best.residual))), 1e-6)
        self.rejected = 0

    def run(self) -> Solution:
        credible = [-1, -1]
        for _ in range(_MAX_ROUNDS):
            noise = max(white_noise(self.best.residual), _FAINTEST * self.peak)
            room = _FEW if credible[-1] == 0 else MAX_SWIMMERS - len(self.best.swimmers)
            new = candidates(self.field, self.best.residual, self.kernel, noise)[:room]
            if not new:
                break
            self._refit(np.vstack([self.best.swimmers, *new]))
            self._reaim(noise)
            # One round may pass without gain: close swimmers are credible only once all are in.
            credible.append(int(np.sum(self._credible())))
            if credible[-1] <= max(credible[:-2]):
                break
        while not (kept := self._credible()).all():
            sizes = _sizes(self.best.swimmers)
            self.rejected += int(np.sum(sizes[~kept] > _NOTABLE * sizes.max()))
            self._refit(self.best.swimmers[kept])
        return self.best

    def _refit(self, swimmers: Array) -> None:
        """Drops those that end within a stronger one's body, or far outside the field."""
        limits = np.abs([self.field.x[0], self.field.y[0]]) + reach(self.field)
        while True:
            self.best = self.problem.solve(
                swimmers, self.best.background, _SEARCH_NOISE * self.peak, 1
            )
            kept = _apart(self.best.swimmers) & (np.abs(self.best.swimmers[:, :2]) < limits).all(
                axis=1
            )
            if kept.all():
                return
            swimmers = self.best.swimmers[kept]

    def _credible(self) -> Mask:
        """Which swimmers stand out from the noise, and explain the flow around them."""
        swimmers, errors = self.best.swimmers, self.problem.standard_errors(self.best)
        evidence = np.sum((swimmers[:, 3:] / (errors[:, 3:] + _FAINTEST * self.peak)) ** 2, axis=1)
        # A few swimmers can mimic any smooth flow in a small field, so there the bar is higher.
        area = self.field.velocity.size * self.field.steps.prod()
        limit = MAX_MISFIT * min(1, area / _AMPLE_AREA)
        misfit = misfits(self.field, self.best.residual, swimmers, self.kernel)
        return np.asarray((evidence > SIGNIFICANT) & (misfit <= limit))

    def _reaim(self, noise: float) -> None:
        """Frees swimmers from a wrong axis: a pusher resembles a puller turned by 90°, and
        shifted a little."""
        swimmers = self.best.swimmers.copy()
        is_poor = misfits(self.field, self.best.residual, swimmers, self.kernel) > _GOOD_MISFIT
        for swimmer, shift in zip(swimmers, is_poor * max(1, *self.field.steps) / 3, strict=True):
            centre = complex(*swimmer[:2])
            alone = self.best.residual.copy()
            box = Patch(self.field, alone, centre, 0).box
            alone[box] += superposed(self.kernel, swimmer[None], self.field.points[box])
            other = best_near(self.field, alone, self.kernel, centre, noise, shift)[0]
            if len(other) and abs(np.sin(other[2] - swimmer[2])) > 0.5:
                swimmer[:] = other
        if not np.array_equal(swimmers, self.best.swimmers):
            before = self.best
            self._refit(swimmers)
            if np.nanmean(np.abs(before.residual)) < np.nanmean(np.abs(self.best.residual)):
                self.best = before


def _joined(fit: Fit, search: _Search, whole: VectorField) -> Fit:
    """The fit, with one swimmer for each row of them that two opposite forces explain as well."""
    sample, kernel, found = search.field, search.kernel, search.best
    swimmers, errors, misfit = fit.swimmers.copy(), fit.errors.copy(), fit.misfit.copy()
    kept = np.ones(len(swimmers), dtype=bool)
    for row in rows_of(found.swimmers):
        parts = found.swimmers[row]
        one = force_pair(sample, found.residual, parts, kernel, _FINAL_NOISE * search.peak)
        if one is None:
            is_doubtful = bool(misfit[row].max() > _GOOD_MISFIT)
            fit = replace(fit, doubtful_rows=fit.doubtful_rows + is_doubtful)
            continue
        pair, errors[row[0]] = one
        left = found.residual + superposed(kernel, parts, sample.points) - pair.flow(sample.points)
        swimmers[row[0]], kept[row[1:]] = pair.swimmer, False
        misfit[row[0]] = misfits(sample, left, pair.swimmer[None], kernel)[0]
        change = superposed(kernel, fit.swimmers[row], whole.points) - pair.flow(whole.points)
        fit = replace(fit, residual=fit.residual + change, joined=fit.joined + 1)
    return replace(fit, swimmers=swimmers[kept], errors=errors[kept], misfit=misfit[kept])


def _sizes(swimmers: Array) -> Array:
    return np.asarray(np.linalg.norm(swimmers[:, 3:], axis=1))


def _apart(swimmers: Array) -> Mask:
    """Which swimmers are clear of every stronger one."""
    centres, sizes = swimmers[:, 0] + 1j * swimmers[:, 1], _sizes(swimmers)
    overlaps = np.abs(centres - centres[:, None]) < _CLOSEST
    return np.asarray(~(overlaps & (sizes > sizes[:, None])).any(axis=1))
