"""Why a candidate was not reported, and the option that is most likely to help."""

from dataclasses import replace

import numpy as np

from partiforce.active.findings import Rejection
from partiforce.active.fit.census import FAINT, NOT_SWIMMING, Census, Rejected
from partiforce.active.fit.request import Request
from partiforce.active.fit.survey import likely_radii, ranked
from partiforce.active.kernels import FLOWS
from partiforce.active.vectors import VectorField

_OTHER_SIZE = 1.8  # times the radius, or a part of it
_FAR_BETTER = 0.6  # of the criterion


def rejections(field: VectorField, census: Census, request: Request) -> list[Rejection]:
    """Each place once, but for those beside a swimmer: their flow is part of its misfit."""
    scaled, taken = census.scaled, [(each.centre, each.extent + 2) for each in census.swimmers]
    places = []
    for each in census.rejected:
        is_echo = each.reason == FAINT and bool(census.members)
        is_new = all(abs(each.centre - at) > r for at, r in taken)
        if is_new and scaled.holds(each.centre) and not is_echo:
            taken.append((each.centre, 2.0))
            places.append(each)
    general = _general_advice(field, census, request) if places and not census.members else ""
    return [_rejection(each, census, general) for each in places]


def _rejection(rejected: Rejected, census: Census, general: str) -> Rejection:
    centre, scaled = rejected.centre, census.scaled
    near = (b.centre for b in census.bodies if abs(b.centre - centre) < b.outer_radius + 1)
    place = next(near, centre) * scaled.length + scaled.origin
    digits = 4 + int(np.log10(1 + abs(place) / (100 * scaled.length)))
    at = f"--at {place.real:.{digits}g} {place.imag:.{digits}g} gives the multipoles there"
    if rejected.reason == FAINT:
        return Rejection(place, "it does not stand out from the noise", at)
    if rejected.reason == NOT_SWIMMING:
        return Rejection(place, "its flow is that of a force or a torque, with little swimming", at)
    left = f"a misfit of {rejected.misfit:.0%}" if rejected.misfit < 1 else "most of its flow"
    return Rejection(place, f"the best model leaves {left}", general or at)


def _general_advice(field: VectorField, census: Census, request: Request) -> str:
    """A flow that was ruled out, or another radius, if the field speaks for one."""
    if request.flow != "auto":
        scaled = request.scaled(field, census.scaled.length)
        scores = ranked(scaled, replace(request, flow="auto").kernels, census.known)
        own = [score for each, score in scores.items() if FLOWS[each.kernel] == request.flow]
        if own and min(scores.values()) < _FAR_BETTER * min(own):
            return f"--flow {FLOWS[next(iter(scores)).kernel]} suits it better"
    if request.radius:
        radius = next(likely_radii(field, request.degree), request.radius)
        if not 1 / _OTHER_SIZE < radius / request.radius < _OTHER_SIZE:
            return f"leave out --radius: the field suggests about {radius:.2g}"
    return ""
