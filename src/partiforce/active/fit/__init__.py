"""The direct fit. `fit_swimmers` takes one model as it stands; choice.py lets the data choose."""

from dataclasses import dataclass

import numpy as np

from partiforce.active.cases import PARAMETERS
from partiforce.active.fit.least_squares import standard_errors
from partiforce.active.fit.scaled import Scaled
from partiforce.active.fit.search import MAX_SWIMMERS, Search
from partiforce.active.kernels.swimmer import Kernel
from partiforce.active.vectors import Complex, VectorField
from partiforce.numerics.arrays import Array

__all__ = ["MAX_SWIMMERS", "Fit", "fit_swimmers", "forwards"]


@dataclass(frozen=True)
class Fit:
    """In the field's own axes and units, per unit viscosity."""

    swimmers: Array  # a row of PARAMETERS for each
    errors: Array  # by the noise alone
    misfit: Array
    residual: Complex  # NaN at the vectors that were left out
    rejected: int = 0  # places that resemble a swimmer, but not closely enough


def fit_swimmers(
    field: VectorField, radius: float, kernel: Kernel, degree: int | None = None
) -> Fit:
    """Swimmers of that kernel and radius, over a background polynomial of that degree."""
    scaled, shape = Scaled(field, radius, degree), (-1, len(PARAMETERS))
    if scaled.is_empty:
        none = np.empty((0, len(PARAMETERS)))
        return Fit(none, none, np.empty(0), field.velocity * np.nan)
    search = Search(scaled, kernel.swimmer())
    final = scaled.polished(search.run())
    rows = np.reshape(
        [[each.values[name] for name in PARAMETERS] for each in final.swimmers], shape
    )
    errors = np.reshape([*map(standard_errors, scaled.whole.covariances(final))], shape)
    inside = np.array([scaled.holds(each.centre) for each in final.swimmers], dtype=bool)
    units = kernel.units(radius, scaled.speed)
    swimmers = forwards(rows[inside] * units)
    swimmers[:, :2] += scaled.origin.real, scaled.origin.imag
    residual = scaled.whole.fluid_residual(final) * scaled.speed
    return Fit(
        swimmers, errors[inside] * units, search.misfit[inside], residual, len(search.dropped)
    )


def forwards(swimmers: Array) -> Array:
    """The same swimmers, each pointing the way that makes its source dipole positive."""
    turned = swimmers.copy()
    turned[:, 2] = (swimmers[:, 2] + np.pi * (swimmers[:, 4] < 0)) % (2 * np.pi)
    turned[:, 4] = np.abs(swimmers[:, 4])
    return turned
