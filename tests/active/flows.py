"""Flows that owe nothing to the fit's own formulae."""

import os
from pathlib import Path

import numpy as np

from partiforce.active.spectral import periodic_flow

SAMPLES = Path(os.environ.get("PARTIFORCE_PIV_SAMPLES", Path(__file__).parents[3] / "shared/piv"))
AXIS = np.arange(128.0)
POINTS = AXIS + 1j * AXIS[:, None]


def plane(*swimmers, x=AXIS, y=AXIS):
    """Swimmers of radius 8, each as x, y, theta in degrees, stresslet and source dipole."""
    return periodic_flow(np.array(swimmers, dtype=float) * [1, 1, np.pi / 180, 1, 1], x, y)


def blake(points, centre, degrees, b1, b2, radius):
    """Blake's (1971) squirmer in fluid at rest, in his polar form. NaN within the body."""
    r, outwards = np.abs(points - centre) / radius, np.exp(1j * np.angle(points - centre))
    polar = np.angle(outwards) - np.radians(degrees)
    r, cos, sin = np.where(r < 1, np.nan, r), np.cos(polar), np.sin(polar)
    radial = 2 / 3 * b1 * cos / r**3 + b2 * (r**-4 - r**-2) * (3 * cos**2 - 1) / 2
    return outwards * (radial + 1j * (b1 * sin / (3 * r**3) + b2 * sin * cos / r**4))


def dragged_sphere(points, centre, velocity, radius):
    """Stokes's solution, for which the force is 6π η radius velocity."""
    r, outwards = np.abs(points - centre) / radius, np.exp(1j * np.angle(points - centre))
    r, along = np.where(r < 1, np.nan, r), velocity / outwards
    radial, around = 3 / (2 * r) - 1 / (2 * r**3), 3 / (4 * r) + 1 / (4 * r**3)
    return outwards * (along.real * radial + 1j * along.imag * around)


def noise(rng, shape=POINTS.shape):
    return rng.normal(size=shape) + 1j * rng.normal(size=shape)


def oseen(offsets, force):
    """The flow of a point force. Vectors in space have their components along the last axis."""
    r = np.linalg.norm(offsets, axis=-1, keepdims=True)
    return (force + offsets * np.sum(offsets * force, -1, keepdims=True) / r**2) / (8 * np.pi * r)


def in_space(points):
    return np.stack([np.real(points), np.imag(points), np.zeros(np.shape(points))], axis=-1)


def point_forces(points, *forces):
    """Each as a place and a force, within the plane."""
    return sum(oseen(in_space(points - at), in_space(force)) @ [1, 1j, 0] for at, force in forces)


def tilted_blake(points, centre, degrees, b1, b2, radius, tilt, height=0):
    """The squirmer in vector form, with its axis `tilt` degrees and its centre `height` out of the
    plane."""
    axis = in_space(np.exp(1j * np.radians(degrees)) * np.cos(np.radians(tilt)))
    axis[2] = np.sin(np.radians(tilt))
    offsets = (in_space(points - centre) - [0, 0, height]) / radius
    r = np.linalg.norm(offsets, axis=-1, keepdims=True)
    outwards, r = offsets / r, np.where(r < 1, np.nan, r)
    cos = outwards @ axis[:, None]
    radial = 2 / 3 * b1 * cos / r**3 + b2 * (r**-4 - r**-2) * (3 * cos**2 - 1) / 2
    around = (b1 / (3 * r**3) + b2 * cos / r**4) * (cos * outwards - axis)
    return (radial * outwards + around) @ [1, 1j, 0]


def blakes_image(places, source, force, on_wall, normal):
    """What a no-slip wall adds to a point force's flow (Blake 1971)."""
    h = (source - on_wall) @ normal
    offsets, mirrored = places - source + 2 * h * normal, force - 2 * (force @ normal) * normal
    at = offsets + 1e-20j * mirrored  # a complex step gives the derivative without rounding
    r = np.sqrt(np.sum(at**2, -1, keepdims=True))
    slope = (h * at / r**3 - normal / r - at * (at @ normal[:, None]) / r**3).imag / 1e-20
    return 2 * h * slope / (8 * np.pi) - oseen(offsets, force)


def wall_flow(points, centre, degrees, b1, b2, radius, distance, normal=(0, 0, 1.0)):
    """What a wall adds to a squirmer's flow, each term of which derives from a point force's."""
    axis, normal = in_space(np.exp(1j * np.radians(degrees))), np.asarray(normal)
    places, source, step = in_space(points), in_space(centre), 0.01 * radius

    def image(at):
        return blakes_image(places, at, axis, source - distance * normal, normal)

    def laplacian(at):
        return (
            sum(image(at + s) + image(at - s) - 2 * image(at) for s in step * np.eye(3)) / step**2
        )

    def sphere(at):  # that of a dragged one
        return image(at) + radius**2 / 6 * laplacian(at)

    stresslet = (sphere(source - step * axis) - sphere(source + step * axis)) / (2 * step)
    flow = 4 * np.pi * radius**2 * (b2 * stresslet - b1 * radius / 3 * laplacian(source))
    return flow @ [1, 1j, 0]


def blakes_circle(points, centre, degrees, b1, b2, radius):
    """Blake's (1971) squirming cylinder in fluid at rest. With b2 = 0, a Hele-Shaw drop."""
    r, outwards = np.abs(points - centre) / radius, np.exp(1j * np.angle(points - centre))
    polar, r = np.angle(outwards) - np.radians(degrees), np.where(r < 1, np.nan, r)
    radial = b1 * np.cos(polar) / (2 * r**2) + b2 * (r**-3 - 1 / r) * np.cos(2 * polar)
    around = b1 * np.sin(polar) / (2 * r**2) + b2 * np.sin(2 * polar) / r**3
    return outwards * (radial + 1j * around)


def through_windows(flow, points, width, count=40):
    """The mean of `flow`, a function, over the fluid in a square around each point."""
    side = ((np.arange(count) + 0.5) / count - 0.5) * width
    values = flow(points[..., None] + (side + 1j * side[:, None]).ravel())
    means = np.nansum(values, axis=-1) / np.maximum(np.isfinite(values).sum(axis=-1), 1)
    return np.where(np.isnan(flow(points)), np.nan, means)
