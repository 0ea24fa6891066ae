"""Drag on a sphere in Oldroyd-B and Giesekus fluids."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from partiforce.arrays import Array

__all__ = ["SolvedDrag", "simulate"]


@dataclass(frozen=True)
class SolvedDrag:
    """The result columns of the viscoelastic table. A `failed` case has NaN for its values."""

    cd: Array
    chi: Array
    error: Array
    status: NDArray[np.str_]
    message: NDArray[np.str_]


def simulate(
    re: ArrayLike,
    wi: ArrayLike,
    zeta: ArrayLike,
    alpha: ArrayLike = 0,
    tube_ratio: ArrayLike = 0,
    *,
    solver: str = "embedded",
    domain: str | None = None,
    tolerance: float | None = None,
    jobs: int | None = None,
    store: Path | str | None = None,
    fields: Path | str | None = None,
) -> SolvedDrag:
    """Solves the flow for each case of the broadcast inputs.

    The options are those of `partiforce simulate`. It needs the `solvers` extra.
    """
    from partiforce.simulate import simulate_arrays

    inputs = re, wi, zeta, alpha, tube_ratio
    columns = simulate_arrays(
        "viscoelastic", inputs, solver, domain, tolerance, jobs, store, fields
    )
    return SolvedDrag(**columns)
