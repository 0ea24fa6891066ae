"""The mesh: layers of curved prisms on the body, then straight tetrahedra out to the box.

Netgen's own meshes put few vertices just off a coarse surface, and curving them folds
elements. So the vertices are ours, Qhull joins them, and Netgen removes the slivers. The
tetrahedra leave a hollow around the body, whose surface, the dome, shapes the prisms.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from netgen import meshing
from scipy.spatial import Delaunay, KDTree

from partiforce.numerics.arrays import Array, Indices
from partiforce.spheroid.solver.elements import PRISM, TETRAHEDRON, Element, nudged, slopes
from partiforce.spheroid.solver.layout import Layout
from partiforce.spheroid.solver.vertices import rays, scatter

_LAYER_BASES = (0.0, 0.3)  # as shares of a ray
_MIN_QUALITY = 0.05
_ATTEMPTS = 20
# Under a disc's rim, tetrahedra can reach in between the rays. Later attempts have more rays.
_PLAIN_ATTEMPTS, _CROWDING = 4, 0.95

_OUTWARD_FACES = [[1, 2, 3], [0, 3, 2], [0, 1, 3], [0, 2, 1]]
_OTHER_HAND = [1, 0, 2, 3]  # Netgen's tetrahedra are left-handed


class MeshError(ArithmeticError):
    """No valid mesh was found."""


@dataclass(frozen=True)
class Mesh:
    layout: Layout
    points: Array
    cells: Mapping[Element, Indices]  # each simplex's vertices in rising order
    feet: Array  # for each vertex of a prism, that of its ray, from the body's centre
    depths: Array  # of each vertex: 1 on the body, and 0 from the dome outwards

    def places(self, element: Element, points: Any) -> Any:
        """Where these reference points lie: by axis, then as the points, then by cell."""
        corners, cells = element.values(points, 1), self.cells[element].T

        def spread(at_vertices: Array) -> Any:
            found = corners.reshape(-1, len(cells)) @ at_vertices.T[..., cells]
            return found.reshape(*found.shape[:-2], *corners.shape[:-1], -1)

        straight = spread(self.points)
        if element is TETRAHEDRON:
            straight[0] = self.layout.stretched(straight[0])
            return straight
        # The facets are lifted onto the spheroid, by a shift that fades to nothing at the dome.
        arms = spread(self.feet)
        on_sphere = np.tensordot(np.linalg.inv(self.layout.body.axes.T), arms, 1)
        lift = 1 / np.sqrt((on_sphere * on_sphere).sum(axis=0)) - 1
        return straight + spread(self.depths) * lift * arms

    @property
    def quality(self) -> float:
        """The worst ratio of least to greatest Jacobian in a prism: below 0 if one is folded."""
        tangents = slopes(self.places(PRISM, nudged(PRISM.rule(8)[0])))
        jacobians = np.linalg.det(np.moveaxis(tangents, (0, 1), (2, 3)))
        jacobians *= np.sign(jacobians.sum(axis=0))
        return float((jacobians.min(axis=0) / jacobians.max(axis=0)).min())


def make_mesh(layout: Layout, fineness: float) -> Mesh:
    """The same every time; of the half z ≥ 0 if the flow is its own mirror image."""
    centre = layout.body.centre
    for seed in range(_ATTEMPTS):
        rng = np.random.default_rng(seed)
        spread = _CROWDING ** max(seed - _PLAIN_ATTEMPTS, 0)
        feet, ends = rays(layout, fineness, spread, rng)
        points = np.vstack([ends, scatter(layout, fineness, ends, rng)])
        cells = right_handed(points, Delaunay(points).simplices.astype(np.intp))
        is_hollow = (cells < len(ends)).all(axis=1)
        dome = _boundary(cells[is_hollow])
        dome = dome[points[dome, 2].any(axis=1)]  # half a dome is open at the mirror plane
        faces_outward = np.linalg.det(feet[dome] - centre) > 0
        if len(np.unique(dome)) < len(ends) or not faces_outward.all():
            continue
        points, cells = _remove_slivers(points, cells[~is_hollow], ends)
        mesh = _with_prisms(layout, points, cells, dome, feet)
        if mesh.quality > _MIN_QUALITY:
            return mesh
    raise MeshError("no valid mesh was found")


def right_handed(points: Array, cells: Indices) -> Indices:
    """The same tetrahedra, each with a positive volume."""
    is_flipped = np.linalg.det(points[cells[:, 1:]] - points[cells[:, :1]]) < 0
    return np.where(is_flipped[:, None], cells[:, _OTHER_HAND], cells)


def _boundary(cells: Indices) -> Indices:
    facets = cells[:, _OUTWARD_FACES].reshape(-1, 3)
    _, first, counts = np.unique(np.sort(facets), axis=0, return_index=True, return_counts=True)
    unshared: Indices = facets[first[counts == 1]]
    return unshared


def _remove_slivers(points: Array, cells: Indices, ends: Array) -> tuple[Array, Indices]:
    """Swaps faces and moves inner vertices. The boundary stays, and `ends` keep their numbers."""
    mesh = meshing.Mesh(dim=3)
    mesh.AddPoints(np.ascontiguousarray(points))
    for dimension, elements in (3, cells[:, _OTHER_HAND]), (2, _boundary(cells)):
        region = mesh.AddRegion("all", dim=dimension)
        mesh.AddElements(dimension, region, np.ascontiguousarray(elements, dtype=np.int32), base=0)
    mesh.FaceDescriptor(region).domin = 1
    steps = meshing.MeshingParameters(optimize3d="stm", elsizeweight=0, parallel_meshing=False)
    mesh.OptimizeVolumeMesh(steps)
    points = np.array(mesh.Coordinates())
    cells = mesh.Elements3D().NumPy()["nodes"][:, _OTHER_HAND] - 1
    offsets, numbers = map(np.asarray, KDTree(ends).query(points))
    others = offsets > 0
    numbers[others] = len(ends) + np.arange(others.sum())
    return np.vstack([ends, points[others]]), numbers[cells]


def _with_prisms(layout: Layout, points: Array, cells: Indices, dome: Indices, feet: Array) -> Mesh:
    """Fills the hollow with prisms, whose vertices come last."""
    ends, dome, bases = points[: len(feet)], np.sort(dome), np.array(_LAYER_BASES)
    starts = [len(points) + len(feet) * layer for layer in range(len(bases))] + [0]
    prisms = [np.hstack([dome + inner, dome + outer]) for inner, outer in pairwise(starts)]
    arms, off_rays = feet - layout.body.centre, np.zeros((len(points) - len(feet), 3))
    return Mesh(
        layout,
        np.vstack([points, *(feet + share * (ends - feet) for share in bases)]),
        {TETRAHEDRON: np.sort(cells), PRISM: np.vstack(prisms)},
        np.vstack([arms, off_rays, *[arms] * len(bases)]),
        np.r_[np.zeros(len(points)), np.repeat(1 - bases, len(feet))],
    )
