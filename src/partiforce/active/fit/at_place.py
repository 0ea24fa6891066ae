"""`--at X Y`: the multipoles about a place that the user names, whatever the flow there is."""

from dataclasses import replace

import numpy as np

from partiforce.active.findings import Findings
from partiforce.active.fit.bodies import masked_bodies
from partiforce.active.fit.census import Census
from partiforce.active.fit.expansion import best_series, expand
from partiforce.active.fit.reporting import findings_of
from partiforce.active.fit.request import Request
from partiforce.active.vectors import VectorField
from partiforce.errors import InputError

_STEPS = 2.5  # the circle's radius, where neither the user nor a mask gives one
_REACH, _FEWEST_CELLS = 12.0, 24  # the half-width that is fitted, in radii and in cells
_FEWEST_VECTORS = 30
_ROOM = (3.0, 5.0)  # half-widths in radii, below which a background's slope and curve mimic a body


def multipoles_at(field: VectorField, place: complex, request: Request) -> Findings:
    _check_within(field, place)
    radius = _circle(field, place, request.radius)
    box = field.box(place, max(_REACH * radius, _FEWEST_CELLS * field.steps.max()))
    part = field.part(box, field.velocity[box])
    if request.degree is None:
        room = min(np.ptp(part.x), np.ptp(part.y)) / (2 * radius)
        request = replace(request, degree=int(np.searchsorted(_ROOM, room)))
    if (scaled := request.scaled(part, radius)).is_empty:
        raise InputError("too few vectors around --at are valid to fit anything")

    census, centre = Census(scaled, request.known(scaled)), (place - scaled.origin) / radius
    flow, v_reversed, runner_up = best_series(census.site(centre), centre, 1.0, request.flows)
    if v_reversed:
        census = Census(request.scaled(part, radius, v_reversed), census.known)
    expand(census, centre, 1.0, flow)
    findings = findings_of(census, flow, v_reversed, runner_up)
    residual = np.full(field.velocity.shape, np.nan, dtype=complex)
    residual[box] = findings.residual
    return replace(findings, residual=residual)


def _check_within(field: VectorField, place: complex) -> None:
    ends = np.round([field.x[[0, -1]], field.y[[0, -1]]], 10 - int(np.log10(field.steps.min())))
    if not (ends[0, 0] <= place.real <= ends[0, 1] and ends[1, 0] <= place.imag <= ends[1, 1]):
        spans = "x from {:.4g} to {:.4g} and y from {:.4g} to {:.4g}".format(*ends.ravel() + 0.0)
        raise InputError(f"--at lies outside the field, which spans {spans}")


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
