"""A series of multipoles about a given centre, for a swimmer that no model describes."""

from collections.abc import Sequence

import numpy as np

from partiforce.active.fit.neighbourhood import Site
from partiforce.active.fit.rivals import Residual
from partiforce.active.fit.selection import Verdict, verdict_on
from partiforce.active.kernels.multipoles import multipoles
from partiforce.active.kernels.swimmer import Swimmer

_ORDERS = (3, 4, 5, 6)
_GROWTHS = (1.0, 1.5, 2.25, 3.4)  # of the circle, while the series fails outside it
_FEWEST_VECTORS = 60
_MOST = 0.6  # of the vectors outside the body must stay outside a larger circle


def series(flow: str, order: int, centre: complex, radius: float) -> Swimmer:
    swimmer = multipoles(flow, order).swimmer(radius=radius).at(centre)
    return Swimmer(swimmer.kernel, swimmer.values, tuple(swimmer.strengths))


def criteria(
    site: Site, centre: complex, radius: float, flows: Sequence[str]
) -> dict[tuple[str, bool], float]:
    """Of the series for each flow, and for v as it is and reversed; each at its best order."""
    hood = _outside(site, centre, radius).rough(centre)
    return {
        (flow, is_reversed): min(
            own.fit(series(flow, n, centre, radius)).criterion for n in _ORDERS
        )
        for is_reversed, own in ((False, hood), (True, hood.with_v_reversed()))
        for flow in flows
    }


def expanded(site: Site, centre: complex, radius: float, flow: str) -> Verdict:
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
    fullest = site.rough(centre).fit(series(flow, _ORDERS[-1], centre, radius)).swimmer
    hood = site.around(site.around(fullest).fit(fullest).swimmer)
    trials = {order: hood.fit(series(flow, order, centre, radius)) for order in _ORDERS}
    order = min(trials, key=lambda order: trials[order].criterion)
    best, higher = trials[order].swimmer, series(flow, order + 1, centre, radius)
    higher, size = higher.having(**best.values), best.size * radius**2
    nudged = [higher.having(**{name: size}) for name in higher.free if name not in best.free]
    residual = Residual(hood, best)
    return verdict_on(residual, [residual.rival("order", nudged)], order + 2)
