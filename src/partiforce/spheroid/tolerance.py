"""A case's row from its loads, and whether they are in tolerance, whichever solver gave them."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from partiforce.numerics.arrays import Array
from partiforce.spheroid.cases import LOADS, fluid_speed, is_at_rest, slip_reynolds
from partiforce.spheroid.motion import Motion
from partiforce.study import Case, Solution

# Each load's coefficient, and its unit over (π/8) ρ U² D², with U the fluid's speed at the centre.
COEFFICIENT_OF = {
    "fx": ("cd", 1),
    "fy": ("cl", 1),
    "fz": ("cs", 1),
    "tx": ("cm_roll", 0.5),
    "ty": ("cm_yaw", 0.5),
    "tz": ("cm", -0.5),
}


def coefficient_units(speed: Any) -> list[Any]:
    """For each load, what its coefficient is multiplied by, at that speed times D/ν."""
    return [np.pi / 8 * unit * speed * speed for _, unit in COEFFICIENT_OF.values()]


def natural_scales(loads: Sequence[Any], reynolds: Any) -> tuple[Any, Any]:
    """Of the force and of the torque. Neither vanishes when a particle moves with the fluid.

    The force's is at least a third of a sphere's Stokes drag at the motion's Reynolds number, and
    the torque's at least that of the force on an arm of D/2.
    """
    force, torque = (np.sqrt(sum(own * own for own in part)) for part in (loads[:3], loads[3:]))
    force = np.maximum(force, np.pi * reynolds)
    return force, np.maximum(torque, force / 2)


def scales(case: Case, loads: Array) -> Array:
    """What the tolerance is a share of, for each load.

    At rest it is cd; and twice each other coefficient, or twice 1 (1/Re_s below Re_s = 1).
    """
    if not is_at_rest(case):
        return np.repeat(natural_scales(list(loads), Motion.of(case).reynolds), 3)
    least = np.abs(coefficient_units(fluid_speed(case.inputs))) / min(case.re_s, 1)
    return np.append(abs(loads[0]), 2 * np.maximum(abs(loads), least)[1:])


def judge(case: Case, loads: Array, errors: Array | None, tolerance: float) -> Solution:
    row = completed(case, dict(zip(LOADS, loads + 0.0, strict=True)))  # no negative zeros
    if errors is None:
        return Solution(row, np.nan, "unchecked", "only one mesh was solved")
    shares = errors / scales(case, loads)
    if shares.max() <= tolerance:
        return Solution(row, shares[0], "ok")
    worst = LOADS[np.argmax(shares.round(12))]
    name = COEFFICIENT_OF[worst][0] if is_at_rest(case) else worst
    message = f"the error of {name} is {shares.max() / tolerance:.2g} times its tolerance"
    return Solution(row, shares[0], "unresolved", message)


def completed(case: Case, row: Mapping[str, float]) -> dict[str, float]:
    """With Re, the loads and, where there is shear, the coefficients: from either of the last."""
    found = {"re": float(slip_reynolds(case.inputs))} if row else {}
    units = coefficient_units(float(fluid_speed(case.inputs)))
    for (load, (coefficient, _)), unit in zip(COEFFICIENT_OF.items(), units, strict=True):
        if load in row and unit:
            found[coefficient] = row[load] / unit + 0.0
        elif coefficient in row:
            found[load] = row[coefficient] * unit + 0.0
    return {**found, **row}
