"""From one field to its table of swimmers, by either method."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from partiforce.active.cases import PARAMETERS
from partiforce.active.fit import Fit, fit_swimmers
from partiforce.active.kernels import FORCED_SQUIRMER, GAUSSIAN, SQUIRMER, Kernel
from partiforce.active.vectors import VectorField
from partiforce.errors import InputError

MAX_DEGREE = 8
_FEWEST_STEPS = 0.02  # in a radius
# A source dipole fixes the direction if it is this many standard errors, and this share of the
# stresslet times the radius: exact data has errors too small to judge by.
_SURE, _MIN_DIPOLE = 4.0, 1e-3


@dataclass(frozen=True)
class InferOptions:
    """Those of `partiforce infer`."""

    radius: float
    viscosity: float | None = None
    flow: str = "2d"
    method: str = "fit"
    force: bool = False
    background: int | None = None
    scale: float | None = None
    dt: float | None = None
    flip_v: bool = False
    units: Sequence[str] | None = None  # of length and velocity

    def __post_init__(self) -> None:
        for name in ("radius", "viscosity", "scale", "dt"):
            if (value := getattr(self, name)) is not None and not 0 < value < np.inf:
                raise InputError(f"{name} must be a positive number, not {value}")
        for name, choices in (("flow", ("2d", "3d")), ("method", ("fit", "cnn"))):
            if getattr(self, name) not in choices:
                raise InputError(f"{name} must be {' or '.join(choices)}")
        if self.background not in (None, *range(MAX_DEGREE + 1)):
            raise InputError(f"background must be a degree from 0 to {MAX_DEGREE}")
        if self.force and self.flow != "3d":
            raise InputError("a force needs --flow 3d: in a plane its flow has no bound")
        if self.method == "cnn" and (self.flow != "2d" or self.background is not None):
            raise InputError("the network knows only 2d flow with no background; use --method fit")

    @property
    def kernel(self) -> Kernel:
        return GAUSSIAN if self.flow == "2d" else FORCED_SQUIRMER if self.force else SQUIRMER


def find_swimmers(field: VectorField, options: InferOptions) -> Fit:
    extent, step = max(np.ptp(field.x), np.ptp(field.y)), field.steps.max()
    if not _FEWEST_STEPS * step <= options.radius <= extent:
        raise InputError(
            f"a radius of {options.radius:g} does not suit a field {extent:.4g} across with "
            f"vectors {step:.4g} apart; give it in the unit of x and y"
        )
    if options.method == "cnn":
        from partiforce.active.cnn import network_swimmers  # the fit needs no torch

        return network_swimmers(field, options.radius)
    return fit_swimmers(field, options.radius, options.kernel, options.background)


def swimmer_table(
    fit: Fit, options: InferOptions, length: float = 1.0, speed: float = 1.0
) -> pd.DataFrame:
    """`length` and `speed` convert the field's units to those of the table."""
    kernel = options.kernel
    names = [*PARAMETERS, "force_x", "force_y"][: kernel.parameters]
    factors = kernel.units(length, speed * (options.viscosity or 1.0))
    factors[2] = np.degrees(1)
    table = pd.DataFrame(
        np.hstack([fit.swimmers * factors, fit.errors * factors]),
        columns=[*names, *(f"{name}_se" for name in names)],
    )
    stresslet, dipole = fit.swimmers[:, 3:5].T
    if options.flow == "3d":
        table["b1"] = speed * dipole / (4 / 3 * np.pi * options.radius**3)
        table["b2"] = speed * stresslet / (4 * np.pi * options.radius**2)
    least = np.fmax(_SURE * fit.errors[:, 4], _MIN_DIPOLE * np.abs(stresslet) * options.radius)
    table = table.assign(ambiguous=dipole <= least, misfit=fit.misfit)
    return table.sort_values(["x", "y"], ignore_index=True)
