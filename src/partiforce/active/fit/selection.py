"""The model for one swimmer: extras are added and dropped by the Bayesian information criterion."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from partiforce.active.fit.neighbourhood import Neighbourhood, Site, Trial
from partiforce.active.fit.rivals import Known, Residual, Rival, has, model_name, without
from partiforce.active.kernels.swimmer import Swimmer

STRONG = 6.0  # a difference in the criterion that is strong evidence (Kass & Raftery 1995)
REVERSAL = 2 * STRONG  # the price of a reversed v
UNLIKELY = 0.01  # a residual that noise gives more rarely is warned of
_MAX_CHANGES = 5
_FIXED_RADIUS = 0.5  # the largest error that counts as fixing it, over the plausible one
_PLAIN_EXTRAS = ("radius", "force", "torque")
_ADDED_VARIANCE = 0.5  # of what a rival would add, since most swimmers need none
_BY_RADIUS = ("b1", "b2", "speed", "radius")


@dataclass(frozen=True)
class Verdict:
    swimmer: Swimmer
    p_value: float
    misfit: float
    doubt: dict[str, float]  # the variance that rival models add to each measure
    runner_up: tuple[str, float] | None = None  # a model with other extras, and its margin

    @property
    def passes(self) -> bool:
        return self.p_value >= UNLIKELY


def criterion(trial: Trial, known: Known) -> float:
    """An extra, or a long shape, must be strongly called for."""
    count = sum(has(each, extra) for each in trial.swimmers for extra in known.open_extras(each))
    count += sum("length" in each.free for each in trial.swimmers)
    return trial.criterion + STRONG * count


def verdict_on(residual: Residual, rivals: Sequence[Rival], order: int = 4) -> Verdict:
    """Rivals exclude one another more than they add up, so each measure takes its worst."""
    names = list(residual.swimmer.measures)
    doubts = [np.zeros(len(names))]
    for rival in rivals:
        is_whole = np.isin(names, _BY_RADIUS) & (rival.extra == "radius")
        doubts.append(rival.doubt[0] + np.where(is_whole, 1, _ADDED_VARIANCE) * rival.doubt[1])
    doubt = dict(zip(names, np.max(doubts, axis=0), strict=True))
    return Verdict(residual.swimmer, *residual.test(order), doubt)


def improved(site: Site, swimmer: Swimmer, known: Known) -> Verdict:
    """With the extras that the data call for. The swimmer itself, if it already has just those.

    As in an F test, a change is judged by the noise that the better model leaves.
    """
    hood, runner_up = site.around(swimmer), None
    for changes in range(_MAX_CHANGES + 1):
        residual, extras = Residual(hood, swimmer), known.open_extras(swimmer)
        rivals = residual.rivals(known, extras)
        if changes == _MAX_CHANGES:
            break
        if start := with_fixed_radius(rivals, known):
            hood = site.around(swimmer := hood.fit(start).swimmer)
            continue
        starts = _promising(rivals, hood.price * min(1, residual.mean_square))[:2]
        starts += [without(swimmer, extra) for extra in extras if has(swimmer, extra)]
        if not (trials := [each for each in map(hood.fit, starts) if known.allows(each.swimmer)]):
            break
        best = min(trials, key=lambda trial: criterion(trial, known))
        other = site.around(best.swimmer) if len(best.swimmer.free) >= len(swimmer.free) else hood
        best = best if other is hood else other.fit(best.swimmer)
        if (margin := criterion(best, known) - criterion(other.fit(swimmer), known)) >= 0:
            runner_up = model_name(best.swimmer), margin
            break
        swimmer, hood = best.swimmer, other
    return replace(verdict_on(residual, rivals), runner_up=runner_up)


def sketched(
    hood: Neighbourhood, model: Swimmer, centres: Sequence[complex], known: Known
) -> Trial:
    """A quick fit from nothing, with up to two of the extras that alter the flow most."""
    guesses = hood.guesses(model, centres)[: 1 + (len(model.kernel.shapes) > 1)]
    trial = min((hood.fit(guess) for guess in guesses), key=lambda each: each.loss)
    for _ in range(2):
        extras = [each for each in known.open_extras(trial.swimmer) if each in _PLAIN_EXTRAS]
        rivals = Residual(hood, trial.swimmer).rivals(known, extras)
        promising = iter(_promising(rivals, hood.price + STRONG))
        if not (start := with_fixed_radius(rivals, known) or next(promising, None)):
            break
        if "length" not in model.free and start.strengths != trial.swimmer.strengths:
            # A strong force or torque may have led the first fit astray.
            start = hood.guesses(start, [trial.swimmer.centre, centres[0]])[0]
        richer = hood.fit(start)
        if known.radius_error is not None and criterion(richer, known) >= criterion(trial, known):
            break
        trial = richer
    return trial


def best_of(site: Site, accounts: Sequence[Sequence[Swimmer]], known: Known) -> int:
    """Which account of the site's flow is the best, by the least noise that any of them leaves."""
    if len(accounts) == 1:
        return 0
    hood = min((site.around(*each) for each in accounts), key=lambda each: each.level)
    return int(np.argmin([criterion(hood.fit(*each), known) for each in accounts]))


def _promising(rivals: Sequence[Rival], least: float) -> list[Swimmer]:
    """The best start for each extra that promises more than that."""
    starts: dict[str, Swimmer] = {}
    for rival in rivals:
        if rival.gain > least:
            starts.setdefault(rival.extra, rival.start)
    return list(starts.values())


def with_fixed_radius(rivals: Sequence[Rival], known: Known) -> Swimmer | None:
    """Where no radius was given, it is fitted if the flow fixes it."""
    fixed = (each for each in rivals if each.extra == "radius" and each.error < _FIXED_RADIUS)
    return next((each.start for each in fixed), None) if known.radius_error is None else None
