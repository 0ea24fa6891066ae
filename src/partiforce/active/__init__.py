"""Active swimmers, inferred from the flow around them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from partiforce.numerics.arrays import Array, Mask

__all__ = ["Swimmers", "infer"]

Words = NDArray[np.object_]


@dataclass(frozen=True)
class Swimmers:
    """The result columns of `partiforce infer`, with an entry for each swimmer, in order of x.

    What a swimmer's model lacks is NaN.
    """

    x: Array
    y: Array
    theta: Array
    stresslet: Array
    source_dipole: Array
    x_se: Array
    y_se: Array
    theta_se: Array
    stresslet_se: Array
    source_dipole_se: Array
    ambiguous: Mask
    misfit: Array
    p_value: Array
    explained: Array
    model: Words
    flow: Words
    radius_from: Words
    v_reversed: Mask
    warning: Words
    radius: Array
    radius_se: Array
    b1: Array
    b1_se: Array
    b2: Array
    b2_se: Array
    speed: Array
    speed_se: Array
    force_x: Array
    force_x_se: Array
    force_y: Array
    force_y_se: Array
    torque: Array
    torque_se: Array
    tilt: Array
    tilt_se: Array
    wall_distance: Array
    wall_distance_se: Array
    window: Array
    window_se: Array
    length: Array
    length_se: Array
    spread: Array
    spread_se: Array
    stresslet_normal: Array
    stresslet_normal_se: Array
    source_dipole_across: Array
    source_dipole_across_se: Array
    notes: tuple[str, ...]  # what the command would print: the choice, warnings and rejections

    def __len__(self) -> int:
        return len(self.x)


def infer(
    x: ArrayLike,
    y: ArrayLike,
    u: ArrayLike,
    v: ArrayLike,
    radius: float | None = None,
    *,
    viscosity: float | None = None,
    flow: str = "auto",
    method: str = "fit",
    force: bool = False,
    background: int | None = None,
    at: tuple[float, float] | None = None,
    window: float | None = None,
    radius_error: float = 0.05,
) -> Swimmers:
    """The swimmers in one field; none if no model explains it. Theta is in degrees.

    The vectors lie on a grid or are scattered, in any order and consistent units; NaN or a mask
    marks a missing one. The arrays broadcast, and beside u and v indexed [y, x], x and y may be
    the grid's axes. The options are those of `partiforce infer`.
    """
    from partiforce.active.inference import InferOptions, find_swimmers, swimmer_table
    from partiforce.active.summary import remarks
    from partiforce.active.vectors import gridded

    options = InferOptions(
        radius,
        viscosity,
        flow,
        method,
        force,
        background,
        at=at,
        window=window,
        radius_error=radius_error,
    )
    findings = find_swimmers(gridded(x, y, u, v), options)
    table = swimmer_table(findings, options)
    columns = {name: table[name].to_numpy() for name in table.columns}
    return Swimmers(**columns, notes=tuple(remarks(findings, options)))
