"""How many swimmers of one model a field holds, and roughly where.

They are added in rounds on the thinned sample, each round fitting all of them together. Those that
do not explain the flow around them are then dropped.
"""

from collections.abc import Sequence
from itertools import compress, islice

import numpy as np

from partiforce.active.fit.detection import (
    FEW_MISSES,
    MANY_MISSES,
    SIGNIFICANT,
    best_near,
    candidates,
)
from partiforce.active.fit.least_squares import Solution, standard_errors
from partiforce.active.fit.noise import white_noise
from partiforce.active.fit.patches import misfits, reach
from partiforce.active.fit.scaled import FAINTEST, SEARCH_NOISE, Scaled
from partiforce.active.kernels.swimmer import Swimmer
from partiforce.numerics.arrays import Array, Mask

MAX_SWIMMERS = 200
_MAX_MISFIT, _GOOD_MISFIT = 0.25, 0.02
_MAX_ROUNDS, _MAX_NEW = 12, 64
# So few are added in a round while no more than this share is credible, as in turbulence.
_FEW, _CHANCE = 8, 0.1
_AMPLE_AREA = 144.0  # square radii
_CLOSEST = 1.5  # radii between centres; bodies touch at 2


def stands_out(scaled: Scaled, swimmer: Swimmer, covariance: Array, names: Sequence[str]) -> bool:
    """Whether those of its strengths stand out from the noise."""
    errors = standard_errors(covariance) + FAINTEST * scaled.peak
    ratios = [swimmer.values[name] / errors[swimmer.free.index(name)] for name in names]
    return bool(np.sum(np.square(ratios)) > SIGNIFICANT)


def max_misfit(scaled: Scaled) -> float:
    """A few swimmers can mimic any smooth flow in a small field, so there the bar is higher."""
    area = scaled.sample.velocity.size * scaled.sample.steps.prod()
    return float(_MAX_MISFIT * min(1, area / _AMPLE_AREA))


def distinct(scaled: Scaled, swimmers: Sequence[Swimmer]) -> Mask:
    """Which swimmers are clear of every stronger one's body, and not far outside the field."""
    centres = np.array([each.centre for each in swimmers], dtype=complex)
    sizes = np.array([each.size for each in swimmers])
    radii = np.array([each.values["radius"] for each in swimmers])
    overlaps = np.abs(centres - centres[:, None]) < _CLOSEST * (radii + radii[:, None]) / 2
    is_near = scaled.span + reach(scaled.sample) > np.abs([centres.real, centres.imag]).T
    return np.asarray(~(overlaps & (sizes > sizes[:, None])).any(axis=1) & is_near.all(axis=1))


class Search:
    def __init__(self, scaled: Scaled, model: Swimmer) -> None:
        self.scaled, self.field, self.model = scaled, scaled.sample, model
        self.dropped: list[Swimmer] = []
        self._take(scaled.bare)

    def run(self, is_wary: bool = False) -> Solution:
        """A wary search starts as if it had found nothing credible so far."""
        credible = [-1, -1]
        for _ in range(_MAX_ROUNDS):
            noise = max(white_noise(self.residual), self.scaled.least_noise)
            room = _FEW if is_wary else min(MAX_SWIMMERS - len(self.best.swimmers), _MAX_NEW)
            misses = FEW_MISSES if is_wary else MANY_MISSES
            guesses = candidates(self.field, self.residual, self.model, noise, misses)
            if not (new := [each.swimmer for each in islice(guesses, room)]):
                break
            self._refit([*self.best.swimmers, *new])
            self._reaim(noise)
            # One round may pass without gain: close swimmers are credible only once all are in.
            credible.append(int(np.sum(self._credible())))
            is_wary = credible[-1] <= len(self.best.swimmers) * _CHANCE
            if credible[-1] <= max(credible[:-2]):
                break
        while not (kept := self._credible()).all():
            self.dropped += compress(self.best.swimmers, ~kept)
            self._refit(list(compress(self.best.swimmers, kept)))
        return self.best

    def _take(self, solution: Solution) -> None:
        self.best, self.residual = solution, self.scaled.thin.fluid_residual(solution)
        self.misfit = misfits(self.field, self.residual, solution.swimmers)
        self._verdict: Mask | None = None

    def _refit(self, swimmers: list[Swimmer]) -> None:
        solution, least = self.best, SEARCH_NOISE * self.scaled.peak
        while True:
            solution = self.scaled.thin.solve(swimmers, solution.background, least, 1)
            if (kept := distinct(self.scaled, solution.swimmers)).all():
                return self._take(solution)
            swimmers = list(compress(solution.swimmers, kept))

    def _credible(self) -> Mask:
        """Which swimmers stand out from the noise, and explain the flow around them."""
        if self._verdict is None:
            self._verdict = self.misfit <= max_misfit(self.scaled)
            if self._verdict.any():
                pairs = zip(
                    self.best.swimmers, self.scaled.thin.covariances(self.best), strict=True
                )
                self._verdict &= [stands_out(self.scaled, a, b, a.strengths) for a, b in pairs]
        return self._verdict

    def _reaim(self, noise: float) -> None:
        """Frees swimmers from a wrong axis: a pusher resembles a puller turned by 90°, and
        shifted a little."""
        before, residual, swimmers = self.best, self.residual, list(self.best.swimmers)
        shifts = (self.misfit > _GOOD_MISFIT) * max(1, *self.field.steps) / 3
        for index, (swimmer, shift) in enumerate(zip(before.swimmers, shifts, strict=True)):
            alone, box = residual.copy(), self.field.box(swimmer.centre, reach(self.field))
            alone[box] += swimmer.flow(self.field.points[box])
            other = best_near(self.field, alone, swimmer, noise, shift).swimmer
            if abs((other.heading / swimmer.heading).imag) > 0.5:
                swimmers[index] = other
        if swimmers != before.swimmers:
            self._refit(swimmers)
            if np.nanmean(np.abs(residual)) < np.nanmean(np.abs(self.residual)):
                self._take(before)
