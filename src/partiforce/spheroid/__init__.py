"""Drag, lift and torque on a prolate spheroid, at rest near a wall in linear shear."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from partiforce.closures.calling import OwnWeights
from partiforce.numerics.arrays import Array, Mask
from partiforce.spheroid.closure import CLOSURE

if TYPE_CHECKING:
    import pandas as pd

    from partiforce.closures.own_fit import OwnClosure
    from partiforce.closures.tables import Table

__all__ = [
    "ForceAndTorque",
    "Loads",
    "SolvedLoads",
    "export",
    "fit",
    "force_and_torque",
    "loads",
    "predict",
    "simulate",
]


@dataclass(frozen=True)
class Loads:
    """The closure's coefficients, with the ends of their 95% intervals."""

    re: Array
    cd: Array
    cl: Array
    cs: Array
    cm: Array
    cm_roll: Array
    cm_yaw: Array
    cd_low: Array
    cd_high: Array
    cl_low: Array
    cl_high: Array
    cs_low: Array
    cs_high: Array
    cm_low: Array
    cm_high: Array
    cm_roll_low: Array
    cm_roll_high: Array
    cm_yaw_low: Array
    cm_yaw_high: Array
    in_range: Mask
    out_of_range: NDArray[np.str_]


@dataclass(frozen=True)
class ForceAndTorque:
    """In the units and the axes of the arguments, with x, y and z on the last axis."""

    force: Array
    torque: Array
    in_range: Mask
    out_of_range: NDArray[np.str_]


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


def loads(
    re_s: ArrayLike,
    gap: ArrayLike,
    alpha_h: ArrayLike,
    alpha_v: ArrayLike,
    aspect_ratio: ArrayLike = 2,
    *,
    closure: OwnWeights = None,
) -> Loads:
    """The loads on a particle at rest, by the closure. The inputs broadcast; angles are in degrees.

    The coefficients grow as 1/Re_s when the shear vanishes; `force_and_torque` stays finite.
    """
    return Loads(**CLOSURE.predict(re_s, gap, alpha_h, alpha_v, aspect_ratio, weights=closure))


def force_and_torque(
    axis: ArrayLike,
    wall_normal: ArrayLike,
    distance: ArrayLike,
    shear: ArrayLike,
    diameter: ArrayLike,
    aspect_ratio: ArrayLike,
    density: ArrayLike,
    viscosity: ArrayLike,
    *,
    closure: OwnWeights = None,
) -> ForceAndTorque:
    """The force on a particle at rest and the torque about its centre, in any consistent units.

    `wall_normal` points into the fluid, and `distance` is the centre's from the wall. `shear` is
    the undisturbed velocity at the centre over that distance. `diameter` is that of the sphere of
    equal volume. `density` and `viscosity` (dynamic) are the fluid's.
    """
    given = axis, wall_normal, distance, shear, diameter, aspect_ratio, density, viscosity
    return ForceAndTorque(**CLOSURE.predict_dimensional(*given, weights=closure))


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
    from partiforce.datasets.simulate import simulate_arrays

    inputs = re_s, gap, alpha_h, alpha_v, aspect_ratio
    columns = simulate_arrays("spheroid", inputs, solver, domain, tolerance, jobs, store, fields)
    return SolvedLoads(**columns)


def fit(table: "Table", output: Path | str | None = None) -> "OwnClosure":
    """A closure from your own results, as `partiforce fit` makes it, for any `closure=` here.

    `table` is a file, a DataFrame or a dict of columns. The closure is also saved, if `output`
    names a file. Its `scores` are the cross-validated errors.
    """
    from partiforce.closures.own_fit import fit_table

    return fit_table(CLOSURE, table, output)


def predict(
    table: "Table", output: Path | str | None = None, *, closure: OwnWeights = None
) -> "pd.DataFrame":
    """The closure's results for each row, as `partiforce predict` gives them."""
    from partiforce.closures.predict import predict_table

    return predict_table(CLOSURE, table, output, closure)


def export(to: str, output: Path | str, *, closure: OwnWeights = None) -> list[Path]:
    """Writes the closure as code in that directory, as `partiforce export` does."""
    from partiforce.export import files

    return files.export(CLOSURE.study, to, Path(output), closure)
