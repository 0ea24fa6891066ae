"""The paper's method on a user's field, brought to the scales that the network was trained on."""

from functools import cache
from pathlib import Path

import numpy as np
from scipy.interpolate import RectBivariateSpline

from partiforce.active.cases import RADIUS, SOURCE_DIPOLES, STRESSLETS
from partiforce.active.fit import Fit
from partiforce.active.fit.noise import white_noise
from partiforce.active.fit.patches import misfits
from partiforce.active.kernels import GAUSSIAN, flow_of, swimmers_of
from partiforce.active.paper.extraction import swimmers_in
from partiforce.active.paper.networks import ForceNetwork
from partiforce.active.vectors import Complex, VectorField, filled
from partiforce.errors import InputError
from partiforce.io.weights import shipped_directory
from partiforce.model_files import read_model
from partiforce.numerics.arrays import Array

SERVED = shipped_directory("active") / "mixed.safetensors"
_TYPICAL = np.array([np.mean(STRESSLETS), np.mean(SOURCE_DIPOLES)])
_FEWEST_CELLS, _MAX_NODES = 2, 1024**2  # to a radius; after rescaling
_MAX_MISSING, _MAX_NOISE = 0.01, 0.02
_MAX_MISFIT = 0.03
# Source dipole over stresslet: the range of the training fields, and a tenth more.
_RATIOS = 0.9 * SOURCE_DIPOLES[0] / STRESSLETS[1], 1.1 * SOURCE_DIPOLES[1] / STRESSLETS[0]
_NOTABLE = 0.2  # of the peak vorticity, left unexplained


@cache
def read_network(path: Path) -> ForceNetwork:
    return read_model(path, ForceNetwork)


def network_swimmers(field: VectorField, radius: float) -> Fit:
    """The network gives no errors. A swimmer is kept only if it reproduces the flow around it."""
    network, known = read_network(SERVED), _rescaled(field, radius)
    cell = radius / RADIUS

    def attempt(speed: float) -> tuple[Array, Array]:
        swimmers = swimmers_in(network.force(known.velocity / speed), known.points)
        swimmers[:, 3:] *= abs(speed)
        if speed < 0:  # the network knows pullers; a pusher's flow is a puller's, reversed
            swimmers[:, 2], swimmers[:, 3] = (swimmers[:, 2] + np.pi) % (2 * np.pi), -swimmers[:, 3]
        residual = known.velocity - flow_of(GAUSSIAN, swimmers, known.points, RADIUS)
        in_radii = VectorField(known.x / RADIUS, known.y / RADIUS, known.velocity)
        return swimmers, misfits(in_radii, residual, swimmers_of(GAUSSIAN, swimmers, RADIUS))

    axis = np.arange(-2 * RADIUS, 2 * RADIUS)
    typical = flow_of(GAUSSIAN, np.array([[0, 0, 0, *_TYPICAL]]), axis + 1j * axis[:, None], RADIUS)
    guess = _peak_vorticity(known.velocity) / _peak_vorticity(typical) or 1.0
    tries = {speed: attempt(speed) for speed in (guess, -guess)}
    speed = min(tries, key=lambda speed: tries[speed][1].min(initial=np.inf))
    swimmers, misfit = tries[speed]
    if len(swimmers):
        swimmers, misfit = attempt(np.copysign(np.mean(np.abs(swimmers[:, 3:]) / _TYPICAL), speed))

    ratios = swimmers[:, 4] / np.abs(swimmers[:, 3])
    kept = (misfit <= _MAX_MISFIT) & (ratios >= _RATIOS[0]) & (ratios <= _RATIOS[1])
    left = known.velocity - flow_of(GAUSSIAN, swimmers, known.points, RADIUS)
    has_more = _peak_vorticity(left) > _NOTABLE * _peak_vorticity(known.velocity)
    rejected = int(np.sum(~kept) + has_more)

    swimmers = swimmers[kept] * GAUSSIAN.units(cell)
    swimmers[:, :2] += field.x[0], field.y[0]
    residual = field.velocity - flow_of(GAUSSIAN, swimmers, field.points, radius)
    errors = np.full(swimmers.shape, np.nan)
    return Fit(swimmers, errors, misfit[kept], residual - np.nanmean(residual), rejected)


def _rescaled(field: VectorField, radius: float) -> VectorField:
    """The field on a grid of RADIUS cells to a radius, without its mean flow."""
    velocity, cell = field.velocity, radius / RADIUS
    x, y = (np.arange((axis[-1] - axis[0]) / cell + 1e-6) for axis in (field.x, field.y))
    whole = filled(velocity)
    whole -= whole.mean()
    needs = {
        f"{_FEWEST_CELLS} vectors or more to a radius": radius >= _FEWEST_CELLS * field.steps.max(),
        "a field 4 radii or more across": min(len(x), len(y)) >= 4 * RADIUS,
        f"a field under {_MAX_NODES / RADIUS**2:,.0f} square radii": len(x) * len(y) <= _MAX_NODES,
        f"at most {_MAX_MISSING:.0%} of vectors missing": np.isnan(velocity).mean() <= _MAX_MISSING,
        f"noise under {_MAX_NOISE:.0%} of the rms speed": (
            white_noise(velocity) <= _MAX_NOISE * whole.std()
        ),
    }
    if unmet := [need for need, is_met in needs.items() if not is_met]:
        raise InputError(f"the network needs {', and '.join(unmet)}; use --method fit")
    u, v = (
        RectBivariateSpline(field.y - field.y[0], field.x - field.x[0], part)(y * cell, x * cell)
        for part in (whole.real, whole.imag)
    )
    return VectorField(x, y, u + 1j * v)


def _peak_vorticity(w: Complex) -> float:
    """Over half a radius, which noise disturbs little."""
    lag = int(RADIUS / 2)
    curl = (w[lag:-lag, 2 * lag :] - w[lag:-lag, : -2 * lag]).imag
    return float(np.abs(curl - (w[2 * lag :, lag:-lag] - w[: -2 * lag, lag:-lag]).real).max())
