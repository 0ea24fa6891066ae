"""A first look at a field: its swimmers' size, and which flows suit the strongest of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from partiforce.active.fit.bodies import masked_bodies
from partiforce.active.fit.detection import Candidate, candidates
from partiforce.active.fit.neighbourhood import REACH, Neighbourhood, Site
from partiforce.active.fit.noise import white_noise
from partiforce.active.fit.patches import FEWEST_VECTORS
from partiforce.active.fit.rivals import Known
from partiforce.active.fit.scaled import Scaled
from partiforce.active.fit.selection import REVERSAL, criterion, sketched
from partiforce.active.kernels import GAUSSIAN, SPHERE
from partiforce.active.kernels.swimmer import Kernel
from partiforce.active.vectors import VectorField

_SMALLEST, _LARGEST = 1.2, 1 / 6  # radius that is tried: in steps, and in the field's width
_SHIFTS = (0, 0.5, -0.5, 0.5j, -0.5j)
# Smaller radii are not tried once they account for so small a share of the flow that a larger one
# did, if a swimmer has been fitted so well.
_NOTABLE, _FAIR_MISFIT = 0.05, 0.2
_FALLING, _GOOD_MISFIT = 0.5, 0.05
_UNSIZED = Known(radius_error=None, step=0.0)


@dataclass(frozen=True)
class Hypothesis:
    kernel: Kernel
    v_reversed: bool
    radius: float  # in the field's unit


@dataclass(frozen=True)
class _Sight:
    scaled: Scaled
    found: Candidate
    v_reversed: bool

    @property
    def energy(self) -> float:
        """The integral of the squared speed that it accounts for, in the field's own units."""
        area = self.scaled.sample.steps.prod() * self.scaled.length**2
        return float(self.found.gain * self.scaled.speed**2 * area)

    def surroundings(self) -> tuple[Site, Neighbourhood, list[complex]]:
        """Its site, the nearer part of that, and the centres to try."""
        place = self.found.swimmer.centre
        site = Site.cut(self.scaled, self.scaled.foreground, place, (), 1.0)
        hood = site.rough(place, REACH / 2 * max(1, *site.field.steps))
        return site, hood, [*(place + shift for shift in _SHIFTS), site.busiest(place)]


def likely_radii(field: VectorField, degree: int | None) -> Iterator[float]:
    """That of the largest masked bodies, and that at which the flow is most like a swimmer's."""
    sizes = [body.radius for body in masked_bodies(field)]
    if sizes:
        yield float(np.median([size for size in sizes if size > sizes[0] / 2]))
    smallest = _SMALLEST * field.steps.max()
    largest = max(_LARGEST * min(np.ptp(field.x), np.ptp(field.y)), smallest)
    fits: list[tuple[float, float, float]] = []
    most = 0.0
    for radius in np.geomspace(largest, smallest, 1 + round(np.log2(largest / smallest))):
        scaled = Scaled(field, radius, degree)
        if not scaled.is_empty and (sight := _strongest(scaled)):
            most = max(most, sight.energy)
            if sight.energy < _NOTABLE * most and min(fits)[0] < _FAIR_MISFIT:
                break
            fits.append(_fitted_radius(sight))
            if sight.energy < _FALLING * most and min(fits)[0] <= _GOOD_MISFIT:
                break
    if fits:
        yield float(min(fits)[-1])


def ranked(scaled: Scaled, kernels: Sequence[Kernel], known: Known) -> dict[Hypothesis, float]:
    """Each kernel with v as it is and reversed, and its criterion; the best first."""
    if not (sight := _strongest(scaled)):
        return {}
    _, hood, centres = sight.surroundings()
    if len(hood.points) < 2 * FEWEST_VECTORS:
        return {}
    scores = {}
    for v_reversed, own in ((False, hood), (True, hood.with_v_reversed())):
        for kernel in kernels:
            trial = sketched(own, known.applied(kernel.swimmer()), centres, known)
            size = trial.swimmer.values["radius"] if known.radius_error is None else 1.0
            score = criterion(trial, known) + REVERSAL * v_reversed
            scores[Hypothesis(kernel, v_reversed, size * scaled.length)] = score
    return dict(sorted(scores.items(), key=lambda pair: pair[1]))


def _strongest(scaled: Scaled) -> _Sight | None:
    """The best first guess at a swimmer, in a plane or in space, with v either way."""
    left = scaled.thin.fluid_residual(scaled.bare)
    noise = max(white_noise(left), scaled.least_noise)
    sights = (
        _Sight(scaled, found, v_reversed)
        for kernel in (GAUSSIAN, SPHERE)
        for v_reversed, values in ((False, left), (True, left.conj()))
        for found in islice(candidates(scaled.sample, values, kernel.swimmer(), noise), 1)
    )
    return max(sights, key=lambda each: each.found.gain * each.found.share, default=None)


def _fitted_radius(sight: _Sight) -> tuple[float, float, float]:
    """The misfit of a swimmer fitted there, its rank where misfits are lost in the noise, and its
    radius. A crowd's flow outweighs one swimmer's, so only the misfit tells the scale."""
    site, hood, centres = sight.surroundings()
    if len(hood.points) < 2 * FEWEST_VECTORS:
        return np.inf, 0.0, sight.scaled.length
    if sight.v_reversed:
        site, hood = Site(site.scaled, site.field.with_v_reversed()), hood.with_v_reversed()
    trials = (sketched(hood, kernel.swimmer(), centres, _UNSIZED) for kernel in (GAUSSIAN, SPHERE))
    swimmer = min(trials, key=lambda trial: criterion(trial, _UNSIZED)).swimmer
    merit = sight.energy * sight.found.share**2
    radius = swimmer.values["radius"] * sight.scaled.length
    return max(site.misfit(swimmer), _GOOD_MISFIT), -merit, radius
