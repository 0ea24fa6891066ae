"""`--at X Y`: the multipoles about a place that the user names, whatever the flow there is."""

from dataclasses import replace

import numpy as np

from partiforce.active.findings import Findings
from partiforce.active.fit.bodies import masked_bodies
from partiforce.active.fit.census import Census
from partiforce.active.fit.expansion import criteria
from partiforce.active.fit.reporting import findings_of
from partiforce.active.fit.request import Request
from partiforce.active.fit.selection import STRONG
from partiforce.active.fit.survey import REVERSAL
from partiforce.active.vectors import VectorField
from partiforce.errors import InputError

_STEPS = 2.5  # the circle's radius, where neither the user nor a mask gives one
_REACH, _FEWEST_CELLS = 12.0, 24  # the half-width that is fitted, in radii and in cells
_FEWEST_VECTORS = 30
_ROOM = (3.0, 5.0)  # half-widths in radii, below which a background's slope and curve mimic a body


def multipoles_at(field: VectorField, place: complex, request: Request) -> Findings:
    if not (field.x[0] <= place.real <= field.x[-1] and field.y[0] <= place.imag <= field.y[-1]):
        ends = np.round([field.x[[0, -1]], field.y[[0, -1]]], 6 - int(np.log10(field.steps.min())))
        spans = "x from {:.4g} to {:.4g} and y from {:.4g} to {:.4g}".format(*ends.flat)
        raise InputError(f"--at lies outside the field, which spans {spans}")
    radius = _circle(field, place, request.radius)
    box = field.box(place, max(_REACH * radius, _FEWEST_CELLS * field.steps.max()))
    part = field.part(box, field.velocity[box])
    if request.degree is None:
        room = min(np.ptp(part.x), np.ptp(part.y)) / (2 * radius)
        request = replace(request, degree=int(np.searchsorted(_ROOM, room)))

    def census_of(v_reversed: bool) -> Census:
        scaled = request.scaled(part, radius, v_reversed)
        if scaled.is_empty:
            raise InputError("too few vectors around --at are valid to fit anything")
        return Census(scaled, request.known(scaled))

    census = census_of(False)
    centre = (place - census.scaled.origin) / radius
    scores = criteria(census.site(centre), centre, 1.0, request.flows)
    scores = {key: score + REVERSAL * key[1] for key, score in scores.items()}
    (flow, v_reversed), *others = sorted(scores, key=scores.__getitem__)
    census = census_of(True) if v_reversed else census
    census.expand(centre, 1.0, flow)

    rival = next((key for key in others if key[0] != flow), None)
    margin = scores[rival] - scores[flow, v_reversed] if rival else np.nan
    (found,) = findings_of(census, flow, {})
    if rival and margin < STRONG:
        warning = f"{rival[0]} flow fits nearly as well: give --flow"
        found = replace(found, warnings=(*found.warnings, warning))
    residual = np.full(field.velocity.shape, np.nan, dtype=complex)
    residual[box] = census.residual * census.scaled.speed
    return Findings(
        residual, [found], [], v_reversed, f"{rival[0]} multipoles" if rival else "", margin
    )


def _circle(field: VectorField, place: complex, given: float | None) -> float:
    """The given radius, or one that holds the masked body there; but it must leave vectors."""
    holding = (
        abs(body.centre - place) + body.outer_radius
        for body in masked_bodies(field)
        if abs(body.centre - place) < body.outer_radius
    )
    radius = given or next(holding, _STEPS * field.steps.max())
    distances = np.sort(np.abs(field.points - place)[np.isfinite(field.velocity)])
    largest = distances[-_FEWEST_VECTORS:][0] if len(distances) else radius
    return float(max(min(radius, largest), field.steps.min() / 10))
