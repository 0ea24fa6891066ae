"""What was found in one field, in the field's own axes and units, per unit viscosity."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from partiforce.active.vectors import Complex

ANGLES = ("theta", "tilt")
LENGTHS = ("x", "y", "radius", "wall_distance", "window", "length", "spread")
SPEEDS = ("b1", "b2", "speed")
# Each strength is a force times this power of a length.
MOMENTS = {
    **dict.fromkeys(("force_x", "force_y"), 0),
    **dict.fromkeys(("stresslet", "stresslet_normal", "torque"), 1),
    **dict.fromkeys(("source_dipole", "source_dipole_across"), 2),
}


@dataclass(frozen=True)
class Finding:
    """One swimmer. A measure that its model lacks, or that the data do not fix, is absent."""

    model: str
    flow: str
    values: Mapping[str, float]
    errors: Mapping[str, float]
    size: float  # its radius, or a stand-in, for drawing and for following it
    ambiguous: bool
    misfit: float
    radius_from: str = "given"
    p_value: float = np.nan
    explained: float = np.nan
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Rejection:
    place: complex | None
    reason: str
    advice: str  # the option that is most likely to help


@dataclass(frozen=True)
class Findings:
    residual: Complex  # NaN at the vectors that were left out; with v as it was fitted
    swimmers: list[Finding] = field(default_factory=list)
    rejected: list[Rejection] = field(default_factory=list)
    v_reversed: bool = False
    # By how much each runner-up lost, in the Bayesian information criterion.
    margins: Mapping[str, float] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.swimmers.sort(key=lambda each: (each.values["x"], each.values["y"]))


def unit_of(name: str, flow: str, length: float, speed: float, viscosity: float = 1.0) -> float:
    """That of a measure, given those of length and speed. Angles stay as they are."""
    if name in MOMENTS:
        return float(viscosity * speed * length ** (MOMENTS[name] + (flow == "3d")))
    return length if name in LENGTHS else speed if name in SPEEDS else 1.0
