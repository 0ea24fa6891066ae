"""From a census to what is reported of its swimmers: measures, errors and warnings."""

from collections.abc import Iterator, Mapping

import numpy as np

from partiforce.active.findings import Finding, unit_of
from partiforce.active.fit.census import Census
from partiforce.active.fit.least_squares import standard_errors
from partiforce.active.fit.noise import stand_alone
from partiforce.active.fit.rivals import Known, has
from partiforce.active.fit.selection import UNLIKELY
from partiforce.active.kernels.swimmer import SHAPES, Swimmer

# A source dipole fixes the direction if it is this many standard errors, and this share of the
# stresslet times the radius: exact data has errors too small to judge by.
_SURE, _MIN_DIPOLE = 4.0, 1e-3
_VAGUE_RADIUS = 0.2  # its relative error
_NEED_RADIUS = ("radius", "b1", "b2", "speed")


def is_ambiguous(stresslet: float, dipole: float, error: float, radius: float) -> bool:
    return bool(dipole <= np.fmax(_SURE * error, _MIN_DIPOLE * abs(stresslet) * radius))


def findings_of(census: Census, flow: str, doubt: Mapping[str, float]) -> Iterator[Finding]:
    """Of the swimmers within the field. `doubt` is what a rival flow adds to the measures' errors,
    as a share of each."""
    scaled = census.scaled
    for index, member in enumerate(census.members):
        swimmer, verdict = member.swimmer, member.verdict
        is_series = "x" not in swimmer.free
        is_outside = (np.abs([swimmer.centre.real, swimmer.centre.imag]) > scaled.span).any()
        if verdict is None or (is_outside and not is_series):
            continue
        values = swimmer.measures
        noise = standard_errors(census.covariances[index], swimmer.slopes())
        own = dict(zip(values, noise, strict=True))
        errors = {
            name: np.sqrt(
                own[name] ** 2 + verdict.doubt.get(name, 0) + (doubt.get(name, 0) * value) ** 2
            )
            for name, value in values.items()
        }
        source = _radius_source(swimmer, census.known, errors["radius"])
        hidden = _NEED_RADIUS if source in ("unknown", "none") else ()
        units = {
            n: unit_of(n, flow, scaled.length, scaled.speed) for n in values if n not in hidden
        }
        shifts = {"x": scaled.origin.real, "y": scaled.origin.imag}
        misfit = max(census.misfit[index], verdict.misfit)
        strengths = values.get("stresslet", 0), values["source_dipole"], own["source_dipole"]
        yield Finding(
            _name(swimmer),
            flow,
            {name: values[name] * unit + shifts.get(name, 0) for name, unit in units.items()},
            {name: errors[name] * unit for name, unit in units.items()},
            values["radius"] * scaled.length,
            is_ambiguous(*strengths, 1.0),
            misfit,
            source,
            verdict.p_value,
            _explained(census) if is_series else np.nan,
            tuple(_warnings(swimmer, census, verdict.p_value, misfit)),
        )


def _name(swimmer: Swimmer) -> str:
    extras = [extra for extra in swimmer.kernel.extras if extra != "radius" and has(swimmer, extra)]
    return " + ".join([swimmer.kernel.name, *extras])


def _radius_source(swimmer: Swimmer, known: Known, error: float) -> str:
    if "x" not in swimmer.free:
        return "series"
    if "radius" not in swimmer.kernel.extras:
        return "none"
    radius = swimmer.values["radius"]
    if has(swimmer, "radius"):
        is_fixed = error < _VAGUE_RADIUS * radius and radius not in SHAPES["radius"]
        return "fit" if is_fixed or known.radius_error is not None else "unknown"
    return "unknown" if known.radius_error is None else "given"


def _warnings(swimmer: Swimmer, census: Census, p_value: float, misfit: float) -> Iterator[str]:
    if p_value < UNLIKELY:
        yield f"the model leaves more than noise (a misfit of {misfit:.1%}), which may bias it"
    radius, allowed = swimmer.values["radius"], census.known.radius_error
    if has(swimmer, "radius") and allowed is not None and abs(radius - 1) > allowed:
        length = census.scaled.length
        yield f"the flow gives a radius of {radius * length:.3g}, not {length:.3g}: check --radius"


def _explained(census: Census) -> float:
    """The swimmers' share of the sum of squares that the background alone would leave."""
    field, left = census.scaled.field, census.residual
    used = np.isfinite(left) & ~stand_alone(left, np.isfinite(left))
    basis, velocity = census.scaled.background.basis(field.points[used]).T, field.velocity[used]
    total = np.sum(np.abs(velocity - basis @ np.linalg.lstsq(basis, velocity)[0]) ** 2)
    return float(max(1 - np.sum(np.abs(left[used]) ** 2) / total, 0)) if total else 0.0
