"""The paper's Algorithm 1: swimmers from a force density."""

import numpy as np
from scipy.optimize import least_squares

from partiforce.active.cases import RADIUS
from partiforce.active.fit import MAX_SWIMMERS, forwards
from partiforce.active.fit.detection import peaks
from partiforce.active.kernels import force_density
from partiforce.active.vectors import Complex
from partiforce.numerics.arrays import Array

THRESHOLD = 0.5  # of the largest force
MINIMUM_DISTANCE = 40.0  # between centres


def swimmers_in(force: Complex, points: Complex) -> Array:
    """Lengths are those of the synthetic fields, in which a swimmer's radius is RADIUS."""
    magnitude = np.abs(force)
    tops: list[complex] = []
    for row, column in peaks(magnitude, THRESHOLD * magnitude.max()):
        # A swimmer's force peaks up to half a radius from its centre.
        if all(abs(points[row, column] - top) >= MINIMUM_DISTANCE - RADIUS for top in tops):
            tops.append(points[row, column])
    regions = (np.abs(points - top) < MINIMUM_DISTANCE / 2 for top in tops[:MAX_SWIMMERS])
    return forwards(np.reshape([_swimmer(force[own], points[own]) for own in regions], (-1, 5)))


def _swimmer(force: Complex, points: Complex) -> Array:
    centre = np.average(points, weights=np.abs(force))
    # The stresslet's force is odd about the centre, so the mean there lies along p.
    theta = np.angle(force[np.abs(points - centre) < RADIUS].sum())
    place = [centre.real, centre.imag, theta]

    def flat(swimmer: Array) -> Array:
        return force_density(swimmer[None], points, RADIUS).view(float)

    modes = np.array([flat(np.append(place, strengths)) for strengths in np.eye(2)])
    start = np.append(place, np.linalg.lstsq(modes.T, force.view(float))[0])

    def excess(swimmer: Array) -> Array:
        return np.asarray(flat(swimmer) - force.view(float))

    return np.asarray(least_squares(excess, start, x_scale="jac", ftol=1e-6, max_nfev=30).x)
