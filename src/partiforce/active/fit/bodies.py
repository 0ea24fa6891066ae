"""The bodies that were masked out of a field, as the holes in its vectors show them."""

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from partiforce.active.vectors import VectorField

_FEW_MISSING = 0.1
_AROUND = 4.0  # radii
_WIDEST_GAP = np.radians(160)  # a body that touches a wall leaves 150°


class Body(NamedTuple):
    centre: complex
    radius: float  # of a circle with its area
    outer_radius: float  # of one that holds it


def masked_bodies(field: VectorField) -> list[Body]:
    """The holes that are too solid to be chance and lie within the field, the largest first."""
    missing = np.isnan(field.velocity)
    side = 2 if missing.mean() < _FEW_MISSING else 3
    cores = ndimage.binary_opening(missing, np.ones((side, side), dtype=bool))
    labels = ndimage.label(ndimage.binary_dilation(cores, mask=missing))[0]
    at_edge = {*labels[[0, -1]].flat, *labels[:, [0, -1]].flat}
    bodies = []
    for label, box in enumerate(ndimage.find_objects(labels), 1):
        points = field.points[box][labels[box] == label]
        if label not in at_edge and len(points) >= 2 * side**2:
            centre = complex(points.mean())
            radius = np.sqrt(len(points) * field.steps.prod() / np.pi)
            outer = np.abs(points - centre).max() + field.steps.mean() / 2
            bodies.append(Body(centre, float(radius), float(outer)))
    return sorted(bodies, key=lambda body: -body.radius)


def is_beyond_a_wall(field: VectorField, centre: complex, radius: float) -> bool:
    """Whether a place well within the field has vectors on one side only, as a wall's image has."""
    margins = np.abs([centre.real - field.x.mean(), centre.imag - field.y.mean()]) + 2 * radius
    if (margins > [np.ptp(field.x) / 2, np.ptp(field.y) / 2]).any():
        return False
    reach = _AROUND * max(radius, *field.steps)
    box = field.box(centre, reach)
    offsets = field.points[box][np.isfinite(field.velocity[box])] - centre
    angles = np.sort(np.angle(offsets[np.abs(offsets) < reach]))
    return not len(angles) or bool(
        np.diff(angles, append=angles[0] + 2 * np.pi).max() > _WIDEST_GAP
    )
