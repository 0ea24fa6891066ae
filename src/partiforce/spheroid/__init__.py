"""Drag, lift and torque on a prolate spheroid, at rest near a wall in linear shear."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from partiforce.arrays import Array

__all__ = ["SolvedLoads", "simulate"]


@dataclass(frozen=True)
class SolvedLoads:
    """The result columns of the spheroid's table. A `failed` case has NaN for its values."""

    re: Array
    cd: Array
    cl: Array
    cs: Array
    cm: Array
    cm_roll: Array
    cm_yaw: Array
    error: Array
    status: NDArray[np.str_]
    message: NDArray[np.str_]


def simulate(
    re_s: ArrayLike,
    gap: ArrayLike,
    alpha_h: ArrayLike,
    alpha_v: ArrayLike,
    aspect_ratio: ArrayLike = 2,
    *,
    solver: str = "embedded",
    domain: str | None = None,
    tolerance: float | None = None,
    jobs: int | None = None,
    store: Path | str | None = None,
    fields: Path | str | None = None,
) -> SolvedLoads:
    """Solves the flow for each case of the broadcast inputs. Angles are in degrees.

    The options are those of `partiforce simulate`. It needs the `solvers` extra.
    """
    from partiforce.simulate import simulate_arrays

    inputs = re_s, gap, alpha_h, alpha_v, aspect_ratio
    columns = simulate_arrays("spheroid", inputs, solver, domain, tolerance, jobs, store, fields)
    return SolvedLoads(**columns)
