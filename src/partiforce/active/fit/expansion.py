"""A series of multipoles about a given centre, for a swimmer that no model describes."""

from collections.abc import Sequence

import numpy as np

from partiforce.active.fit.census import UNEXPLAINED, Census, Member
from partiforce.active.fit.credibility import drop_incredible
from partiforce.active.fit.neighbourhood import Site
from partiforce.active.fit.reporting import RunnerUp
from partiforce.active.fit.rivals import Residual
from partiforce.active.fit.selection import REVERSAL, Verdict, verdict_on
from partiforce.active.kernels.multipoles import multipoles
from partiforce.active.kernels.swimmer import Swimmer

_ORDERS = (3, 4, 5, 6)
_GROWTHS = (1.0, 1.5, 2.25, 3.4)  # of the circle, while the series fails outside it
_FEWEST_VECTORS, _MAX_BODIES = 60, 8
_MOST = 0.6  # of the vectors outside the body must stay outside a larger circle


def _series(flow: str, order: int, centre: complex, radius: float) -> Swimmer:
    swimmer = multipoles(flow, order).swimmer(radius=radius).at(centre)
    return Swimmer(swimmer.kernel, swimmer.values, tuple(swimmer.strengths))


def best_series(
    site: Site, centre: complex, radius: float, flows: Sequence[str]
) -> tuple[str, bool, RunnerUp | None]:
    """The flow whose series does best, whether that is with v reversed, and the next best flow."""
    hood = _outside(site, centre, radius).rough(centre)
    scores = {
        (flow, v_reversed): REVERSAL * v_reversed
        + min(own.fit(_series(flow, order, centre, radius)).criterion for order in _ORDERS)
        for v_reversed, own in ((False, hood), (True, hood.with_v_reversed()))
        for flow in flows
    }
    best, *others = sorted(scores, key=scores.__getitem__)
    rivals = (
        RunnerUp(f"{other[0]} multipoles", other[0], scores[other] - scores[best], {})
        for other in others
        if other[0] != best[0]
    )
    return *best, next(rivals, None)


def expand(census: Census, centre: complex, radius: float, flow: str) -> None:
    verdict = _expanded(census.site(centre, extent=radius), centre, radius, flow)
    census.put(Member(verdict.swimmer, verdict))
    census.refit()


def expand_rejected(census: Census, flow: str) -> None:
    """Around each masked body whose flow no model explains, if the series does."""
    for body in census.bodies[:_MAX_BODIES]:
        rejected, count = census.rejected.copy(), len(census.members)
        near = [each for each in rejected if abs(each.centre - body.centre) < 3 * body.outer_radius]
        if any(each.reason == UNEXPLAINED for each in near):
            expand(census, body.centre, body.outer_radius, flow)
            drop_incredible(census)
            settled = near if len(census.members) > count else []
            census.rejected = [each for each in rejected if each not in settled]


def _expanded(site: Site, centre: complex, radius: float, flow: str) -> Verdict:
    """Outside the smallest circle that lets the series pass its test, or else the best one.

    It holds only outside all that pushes on the fluid, and flagella reach beyond a masked body.
    """
    verdicts: list[Verdict] = []
    most = _outside(site, centre, radius).field.valid
    for growth in _GROWTHS:
        outside = _outside(site, centre, growth * radius)
        if verdicts and outside.field.valid < max(_FEWEST_VECTORS, _MOST * most):
            break
        verdicts.append(_at_best_order(outside, centre, growth * radius, flow))
        if verdicts[-1].passes:
            return verdicts[-1]
    return min(verdicts, key=lambda verdict: verdict.misfit)


def _outside(site: Site, centre: complex, radius: float) -> Site:
    return site.without(np.abs(site.field.points - centre) < radius)


def _at_best_order(site: Site, centre: complex, radius: float, flow: str) -> Verdict:
    """The next order is its rival."""
    fullest = site.rough(centre).fit(_series(flow, _ORDERS[-1], centre, radius)).swimmer
    hood = site.around(site.around(fullest).fit(fullest).swimmer)
    trials = {order: hood.fit(_series(flow, order, centre, radius)) for order in _ORDERS}
    order = min(trials, key=lambda order: trials[order].criterion)
    best, higher = trials[order].swimmer, _series(flow, order + 1, centre, radius)
    higher, size = higher.having(**best.values), best.size * radius**2
    nudged = [higher.having(**{name: size}) for name in higher.free if name not in best.free]
    residual = Residual(hood, best)
    return verdict_on(residual, [residual.rival("order", nudged)], order + 2)
