"""Where the vertices of a mesh go: on rays from the body, and scattered through the box.

Every length here is divided by the mesh's `fineness`, so a finer mesh is finer everywhere.
"""

import numpy as np
from scipy.spatial import KDTree

from partiforce.numerics.arrays import Array, Indices
from partiforce.spheroid.solver.layout import Layout

_SKIN = 0.42  # length of the rays
_SPACING = 0.5  # between their ends
_GROWTH = 0.66  # of the spacing, with distance
_MAX_GROWTH = 0.72  # on the coarsest meshes: nearer to 1, one element spans the whole far field
# The vertices on a box's edges are placed first, and near ones would crowd out the body's.
_SMALL_BOX, _MAX_GROWTH_IN_SMALL_BOX = 50, 0.48
# The flow that meets the body matters as much as its wake, and both need finer elements.
_GROWTH_ALONG_STREAM = 0.2
_WAKE_RADIUS, _WAKE_SPREAD, _WAKE_LENGTH = 1.1, 0.15, 8.0
_WIDER_IF_REVERSING = 1.8  # there the shear brings a part of the wake back
_CANDIDATES = 20_000  # at fineness 1; with fewer, the vertices lie less evenly
_MAX_RADIUS = 4000


def rays(
    layout: Layout, fineness: float, spread: float, rng: np.random.Generator
) -> tuple[Array, Array]:
    """The feet and the ends of rays normal to the body. Those that near the wall end on it.

    `spread` multiplies the distance between them.
    """
    body, skin = layout.body, _SKIN / fineness
    normals = _directions(rng, _CANDIDATES * fineness**2)
    if layout.is_mirrored:
        turn = rng.random() + np.linspace(0, 2 * np.pi, 500)
        outline = np.column_stack([np.cos(turn), np.sin(turn), np.zeros_like(turn)])
        normals = np.vstack([outline, normals[normals[:, 2] > 0]])
    on_mirror = normals[:, 2] == 0
    reach = np.linalg.norm(normals @ body.axes.T, axis=1)
    feet = body.centre + normals @ body.axes.T @ body.axes / reach[:, None]
    feet[on_mirror, 2] = 0

    to_wall = feet[:, 1] / np.maximum(-normals[:, 1], 1e-9)
    lands = to_wall < 1.6 * skin
    # Ends that lay exactly on one sphere would have no unique Delaunay mesh.
    lengths = np.where(lands, to_wall, skin * rng.uniform(0.999, 1.001, len(feet)))
    ends = feet + lengths[:, None] * normals
    ends[lands, 1] = 0

    at_tips, in_gap = (0.5 / reach) ** 0.3, np.minimum(to_wall / _SKIN, 1) ** 0.2
    sizes = spread * _SPACING / fineness * at_tips * in_gap
    unclipped = feet + skin * normals
    order = np.lexsort([normals[:, 1], ~on_mirror])
    if layout.is_mirrored:
        order = order[(on_mirror | (unclipped[:, 2] > 0.5 * sizes))[order]]
    chosen = order[_thin(unclipped[order], sizes[order])]
    return feet[chosen], ends[chosen]


def scatter(layout: Layout, fineness: float, ends: Array, rng: np.random.Generator) -> Array:
    """Vertices from the rays' ends out to the box, ever further apart."""
    body, (low, high) = layout.body, layout.corners
    # Drawn for the largest box, so that a change of box leaves the inner vertices alone.
    directions = _directions(rng, 3 * _CANDIDATES * fineness**3)
    radii = np.exp(rng.uniform(np.log(0.5), np.log(_MAX_RADIUS), len(directions)))
    directions[::3, 1:] *= 0.2  # more candidates along the flow
    points = np.clip(body.centre + radii[:, None] * directions @ layout.stream_axes, low, high)
    margin = 0.5 * _spacing(points, layout, fineness)[:, None]
    points = np.where(points < low + margin, low, np.where(points > high - margin, high, points))
    corners = np.array(np.meshgrid(*zip(low, high, strict=True))).reshape(3, -1).T
    points = np.vstack([corners, points])

    sizes, distances = _spacing(points, layout, fineness), body.distance(points)
    outside_skin = distances > (_SKIN + 0.6 * _SPACING) / fineness
    is_clear = outside_skin & (KDTree(ends).query(points)[0] > 0.9 * sizes)
    faces_touched = ((points == low) | (points == high)).sum(axis=1)
    order = np.lexsort([distances, -faces_touched])
    order = order[is_clear[order]]
    kept = order[_thin(points[order], sizes[order])]
    return points[np.union1d(kept, np.arange(len(corners)))]


def _spacing(points: Array, layout: Layout, fineness: float) -> Array:
    x, y, z = layout.stream_axes @ (points - layout.body.centre).T
    wider = _WIDER_IF_REVERSING if layout.reverses else 1
    on_axis = np.exp(-(y**2 + z**2) / (wider * _WAKE_RADIUS + _WAKE_SPREAD * abs(x)) ** 2)
    on_axis /= 1 + (x / (wider * _WAKE_LENGTH)) ** 2
    most = _MAX_GROWTH if layout.box.half_width > _SMALL_BOX else _MAX_GROWTH_IN_SMALL_BOX
    off_axis = min(_GROWTH, most * fineness)
    growth = off_axis + on_axis * (_GROWTH_ALONG_STREAM - off_axis)
    beyond_skin = np.maximum(layout.body.distance(points) - _SKIN / fineness, 0)
    spacing: Array = (0.9 * _SPACING + growth * beyond_skin) / fineness
    return spacing


def _directions(rng: np.random.Generator, count: float) -> Array:
    vectors = rng.normal(size=(int(count), 3))
    unit: Array = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return unit


def _thin(points: Array, sizes: Array) -> Indices:
    """Takes each point in turn, unless it lies within the size of one already taken."""
    tree, free, taken = KDTree(points), np.ones(len(points), dtype=bool), []
    while free.any():
        taken.append(first := np.argmax(free))
        free[tree.query_ball_point(points[first], sizes[first])] = False
    return np.array(taken)
