"""From one field to its table of swimmers, by either method."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from partiforce.active.cases import PARAMETERS
from partiforce.active.findings import ANGLES, Finding, Findings, Rejection, unit_of
from partiforce.active.fit.at_place import multipoles_at
from partiforce.active.fit.choice import analysed
from partiforce.active.fit.reporting import is_ambiguous
from partiforce.active.fit.request import Request
from partiforce.active.vectors import VectorField
from partiforce.errors import InputError

MAX_DEGREE = 8
FLOWS = ("auto", "2d", "3d", "hele-shaw")
_FEWEST_STEPS = 0.02  # in a radius
# The measures that not every model has. Each, like PARAMETERS, has a standard error.
OPTIONAL = (
    *("radius", "b1", "b2", "speed", "force_x", "force_y", "torque", "tilt", "wall_distance"),
    *("window", "length", "spread", "stresslet_normal", "source_dipole_across"),
)
_JUDGEMENTS = {
    **{"ambiguous": bool, "misfit": float, "p_value": float, "explained": float},
    **{"model": object, "flow": object, "radius_from": object},
}


@dataclass(frozen=True)
class InferOptions:
    """Those of `partiforce infer`."""

    radius: float | None = None
    viscosity: float | None = None
    flow: str = "auto"
    method: str = "fit"
    force: bool = False
    background: int | None = None
    scale: float | None = None
    dt: float | None = None
    flip_v: bool = False
    units: Sequence[str] | None = None  # of length and velocity
    at: Sequence[float] | None = None
    window: float | None = None
    radius_error: float = 0.05

    def __post_init__(self) -> None:
        for name in ("radius", "viscosity", "scale", "dt"):
            if (value := getattr(self, name)) is not None and not 0 < value < np.inf:
                raise InputError(f"{name} must be a positive number, not {value}")
        for name, choices in (("flow", FLOWS), ("method", ("fit", "cnn"))):
            if getattr(self, name) not in choices:
                raise InputError(f"{name} must be {', '.join(choices[:-1])} or {choices[-1]}")
        needs = {
            f"background must be a degree from 0 to {MAX_DEGREE}": (
                self.background in (None, *range(MAX_DEGREE + 1))
            ),
            "window must be a width, or 0 for none": 0 <= (self.window or 0) < np.inf,
            "the radius's error must be a share of it, from 0 to 0.5": 0
            <= self.radius_error
            <= 0.5,
            "at must be two numbers, x and y": self.at is None or np.shape(self.at) == (2,),
            "a force cannot be told from a source dipole in a Hele-Shaw cell": (
                not self.force or self.flow != "hele-shaw"
            ),
        }
        if self.method == "cnn":
            unknown = self.background, self.at, self.window, self.force or None
            needs["the network knows only 2d flow, with no other option; use --method fit"] = (
                self.flow in ("auto", "2d") and all(option is None for option in unknown)
            )
            needs["the network needs --radius"] = self.radius is not None
        for need, is_met in needs.items():
            if not is_met:
                raise InputError(need)


def find_swimmers(field: VectorField, options: InferOptions) -> Findings:
    extent, step = max(np.ptp(field.x), np.ptp(field.y)), field.steps.max()
    for name, size in (("radius", options.radius), ("window", options.window)):
        if size and not _FEWEST_STEPS * step <= size <= extent:
            raise InputError(
                f"a {name} of {size:g} does not suit a field {extent:.4g} across with "
                f"vectors {step:.4g} apart; give it in the unit of x and y"
            )
    if options.method == "cnn" and options.radius:
        return _by_network(field, options.radius)
    request = Request(
        options.flow,
        options.radius,
        options.radius_error,
        options.background,
        options.window,
        options.force,
    )
    if options.at is not None:
        return multipoles_at(field, complex(*options.at), request)
    return analysed(field, request)


def swimmer_table(
    findings: Findings, options: InferOptions, length: float = 1.0, speed: float = 1.0
) -> pd.DataFrame:
    """Every column, in order of x. `length` and `speed` convert from the field's units."""
    swimmers, columns = findings.swimmers, {}
    for name in (*PARAMETERS, *OPTIONAL):
        units = [
            unit_of(name, each.flow, length, speed, options.viscosity or 1.0) for each in swimmers
        ]
        for suffix, part in (("", "values"), ("_se", "errors")):
            values = np.array([getattr(each, part).get(name, np.nan) for each in swimmers]) * units
            columns[name + suffix] = np.degrees(values) if name in ANGLES else values
    columns["theta"] %= 360
    for name, kind in _JUDGEMENTS.items():
        columns[name] = np.array([getattr(each, name) for each in swimmers], dtype=kind)
    columns["v_reversed"] = np.full(len(swimmers), findings.v_reversed != options.flip_v)
    columns["warning"] = np.array(["; ".join(each.warnings) for each in swimmers], dtype=object)
    first = [*PARAMETERS, *(f"{name}_se" for name in PARAMETERS)]
    return pd.DataFrame({name: columns[name] for name in first} | columns)


def _by_network(field: VectorField, radius: float) -> Findings:
    from partiforce.active.cnn import network_swimmers  # the fit needs no torch

    if field.scatter:
        raise InputError("the network needs vectors on a grid; use --method fit")
    fit, swimmers = network_swimmers(field, radius), []
    for row, misfit in zip(fit.swimmers, fit.misfit, strict=True):
        values = dict(zip(PARAMETERS, row, strict=True)) | {"radius": radius}
        ambiguous = is_ambiguous(row[3], row[4], 0.0, radius)
        swimmers.append(Finding("network", "2d", values, {}, radius, ambiguous, misfit))
    unplaced = Rejection(None, "the network does not explain all the flow", "use --method fit")
    return Findings(fit.residual, swimmers, [unplaced] * bool(fit.rejected))
