"""From a census to what is reported of its swimmers: measures, errors and warnings."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from partiforce.active.findings import Finding, Findings, unit_of
from partiforce.active.fit.census import Census
from partiforce.active.fit.least_squares import standard_errors
from partiforce.active.fit.noise import stand_alone
from partiforce.active.fit.rivals import Known, has, model_name
from partiforce.active.fit.selection import STRONG, UNLIKELY, Verdict
from partiforce.active.kernels.swimmer import SHAPES, Swimmer

# A source dipole fixes the direction if it is this many standard errors, and this share of the
# stresslet times the radius: exact data has errors too small to judge by.
_SURE, _MIN_DIPOLE = 4.0, 1e-3
_VAGUE_RADIUS = 0.2  # its relative error
_NEED_RADIUS = ("radius", "b1", "b2", "speed")


@dataclass(frozen=True)
class RunnerUp:
    """The best of the other kinds of flow."""

    name: str
    flow: str
    margin: float  # by which it lost
    changes: Mapping[str, float]  # that it makes to the strongest swimmer's measures, as shares


def is_ambiguous(stresslet: float, dipole: float, error: float, radius: float) -> bool:
    return bool(dipole <= np.fmax(_SURE * error, _MIN_DIPOLE * abs(stresslet) * radius))


def findings_of(
    census: Census, flow: str, v_reversed: bool, runner_up: RunnerUp | None
) -> Findings:
    """Of the swimmers within the field."""
    changes: Mapping[str, float] = {}
    warnings = []
    if runner_up and runner_up.margin < STRONG:
        if (runner_up.flow == "3d") == (flow == "3d"):
            changes = runner_up.changes
        else:  # its strengths have other units
            warnings.append(f"{runner_up.flow} flow fits nearly as well: give --flow")
    swimmers, margins = [], {runner_up.name: runner_up.margin} if runner_up else {}
    for index, member in enumerate(census.members):
        if (verdict := member.verdict) and census.scaled.holds(member.swimmer.centre):
            found = _finding(census, index, verdict, flow, changes)
            swimmers.append(replace(found, warnings=(*found.warnings, *warnings)))
            if (
                len(census.members) == 1
                and verdict.runner_up
                and verdict.runner_up[0] != found.model
            ):
                margins.update([verdict.runner_up])
    return Findings(census.residual * census.scaled.speed, swimmers, [], v_reversed, margins)


def _finding(
    census: Census, index: int, verdict: Verdict, flow: str, changes: Mapping[str, float]
) -> Finding:
    scaled, swimmer = census.scaled, census.members[index].swimmer
    values = swimmer.measures
    noise = dict(
        zip(values, standard_errors(census.covariances[index], swimmer.slopes()), strict=True)
    )
    errors = {
        name: np.sqrt(noise[name] ** 2 + verdict.doubt[name] + (changes.get(name, 0) * value) ** 2)
        for name, value in values.items()
    }
    source = _radius_source(swimmer, census.known, errors["radius"])
    names = values.keys() - (_NEED_RADIUS if source in ("unknown", "none") else ())
    units = {name: unit_of(name, flow, scaled.length, scaled.speed) for name in names}
    shifts = {"x": scaled.origin.real, "y": scaled.origin.imag}
    misfit = max(census.misfit[index], verdict.misfit)
    strengths = values.get("stresslet", 0), values["source_dipole"], noise["source_dipole"]
    return Finding(
        model_name(swimmer),
        flow,
        {name: values[name] * unit + shifts.get(name, 0) for name, unit in units.items()},
        {name: errors[name] * unit for name, unit in units.items()},
        values["radius"] * scaled.length,
        is_ambiguous(*strengths, 1.0),
        misfit,
        source,
        verdict.p_value,
        _explained(census) if source == "series" else np.nan,
        tuple(_warnings(swimmer, census, verdict.p_value, misfit)),
    )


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
