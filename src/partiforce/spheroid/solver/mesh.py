"""The mesh: two layers of curved prisms on the body, then straight tetrahedra out to the box.

Netgen's own meshes put few vertices just off a coarse surface, and curving them folds
elements. So the vertices are ours, Qhull joins them, and Netgen removes the slivers. The
tetrahedra leave a hollow around the body, whose surface, the dome, shapes the prisms.
"""

from itertools import pairwise
from typing import Any

import ngsolve as ng
import numpy as np
from netgen import meshing
from scipy.spatial import Delaunay, KDTree

from partiforce.numerics.arrays import Array, Indices
from partiforce.spheroid.geometry import Body, Box
from partiforce.spheroid.solver.vertices import rays, scatter

_LAYER_BASES = (0.0, 0.3)  # as shares of a ray
_GEOMETRY_ORDER = 4
_MIN_QUALITY = 0.05
_ATTEMPTS = 20

_OUTWARD_FACES = [[1, 2, 3], [0, 3, 2], [0, 1, 3], [0, 2, 1]]
_OTHER_HAND = [1, 0, 2, 3]  # Netgen's tetrahedra are left-handed
_BOX_FACES = (("inlet", "wall", "side"), ("outlet", "top", "side"))


class MeshError(ArithmeticError):
    """No valid mesh was found."""


def make_mesh(body: Body, box: Box, fineness: float) -> Any:
    """An NGSolve mesh, the same every time; of the half z ≥ 0 if the body is symmetric."""
    for seed in range(_ATTEMPTS):
        rng = np.random.default_rng(seed)
        feet, ends = rays(body, fineness, rng)
        points = np.vstack([ends, scatter(body, box, fineness, ends, rng)])
        cells = right_handed(points, Delaunay(points).simplices.astype(np.intp))
        is_hollow = (cells < len(ends)).all(axis=1)
        dome = _boundary(cells[is_hollow])
        dome = dome[points[dome, 2].any(axis=1)]  # half a dome is open at the mirror plane
        faces_outward = np.linalg.det(feet[dome] - body.centre) > 0
        if len(np.unique(dome)) < len(ends) or not faces_outward.all():
            continue
        points, cells = _remove_slivers(points, cells[~is_hollow], ends)
        mesh = _with_prisms(points, cells, dome, feet, box.corners(half=body.is_symmetric))
        _curve(mesh, body, feet)
        if quality(mesh) > _MIN_QUALITY:
            return mesh
    raise MeshError("no valid mesh was found")


def quality(mesh: Any) -> float:
    """The worst ratio of least to greatest Jacobian within a prism: negative if one is folded."""
    rule = ng.IntegrationRule(ng.PRISM, 7)
    points = mesh.MapToAllElements({ng.PRISM: rule}, mesh.Materials("skin"))
    jacobians = ng.Det(ng.specialcf.JacobianMatrix(3))(points).reshape(-1, len(rule))
    jacobians *= np.sign(jacobians.sum())
    return float((jacobians.min(axis=1) / abs(jacobians).max(axis=1)).min())


def right_handed(points: Array, cells: Indices) -> Indices:
    """The same tetrahedra, each with a positive volume."""
    is_flipped = np.linalg.det(points[cells[:, 1:]] - points[cells[:, :1]]) < 0
    return np.where(is_flipped[:, None], cells[:, _OTHER_HAND], cells)


def _unshared(facets: Indices) -> Indices:
    _, first, counts = np.unique(np.sort(facets), axis=0, return_index=True, return_counts=True)
    unshared: Indices = facets[first[counts == 1]]
    return unshared


def _boundary(cells: Indices) -> Indices:
    return _unshared(cells[:, _OUTWARD_FACES].reshape(-1, 3))


def _netgen_mesh(points: Array, cells: Indices) -> Any:
    mesh = meshing.Mesh(dim=3)
    mesh.AddPoints(np.ascontiguousarray(points))
    _add_region(mesh, "bulk", 3, cells[:, _OTHER_HAND])
    return mesh


def _add_region(mesh: Any, name: str, dimension: int, elements: Indices) -> None:
    region = mesh.AddRegion(name, dim=dimension)
    if dimension == 2:
        mesh.FaceDescriptor(region).domin = 1
    if len(elements):
        mesh.AddElements(dimension, region, np.ascontiguousarray(elements, dtype=np.int32), base=0)


def _remove_slivers(points: Array, cells: Indices, ends: Array) -> tuple[Array, Indices]:
    """Swaps faces and moves inner vertices. The boundary stays, and `ends` keep their numbers."""
    mesh = _netgen_mesh(points, cells)
    _add_region(mesh, "boundary", 2, _boundary(cells))
    steps = meshing.MeshingParameters(optimize3d="stm", elsizeweight=0, parallel_meshing=False)
    mesh.OptimizeVolumeMesh(steps)
    points = np.array(mesh.Coordinates())
    cells = mesh.Elements3D().NumPy()["nodes"][:, _OTHER_HAND] - 1
    offsets, numbers = map(np.asarray, KDTree(ends).query(points))
    others = offsets > 0
    numbers[others] = len(ends) + np.arange(others.sum())
    return np.vstack([ends, points[others]]), numbers[cells]


def _with_prisms(
    points: Array, cells: Indices, dome: Indices, feet: Array, corners: tuple[Array, Array]
) -> Any:
    """Fills the hollow with prisms, whose vertices come last, and names the boundaries."""
    ends = points[: len(feet)]
    starts = [len(points) + len(feet) * layer for layer in range(len(_LAYER_BASES))] + [0]
    points = np.vstack([points, *(feet + share * (ends - feet) for share in _LAYER_BASES)])
    rim = _unshared(dome[:, [[0, 1], [1, 2], [2, 0]]].reshape(-1, 2))
    prisms = [np.hstack([dome + outer, dome + inner]) for inner, outer in pairwise(starts)]
    quads = [np.hstack([rim + inner, rim[:, ::-1] + outer]) for inner, outer in pairwise(starts)]

    mesh = _netgen_mesh(points, cells)
    _add_region(mesh, "skin", 3, np.vstack(prisms))
    _add_region(mesh, "body", 2, dome[:, ::-1] + starts[0])
    _add_region(mesh, "side", 2, np.vstack(quads))
    outside = _unshared(np.vstack([_boundary(cells), dome]))
    for names, corner in zip(_BOX_FACES, corners, strict=True):
        for axis, name in enumerate(names):
            on_face = (points[outside, axis] == corner[axis]).all(axis=1)
            _add_region(mesh, name, 2, outside[on_face])
    return ng.Mesh(mesh)


def _curve(mesh: Any, body: Body, feet: Array) -> None:
    """Lifts the facets onto the spheroid, by a shift that fades to nothing at the dome."""
    in_layers = slice(-len(_LAYER_BASES) * len(feet), None)
    arm, fade = ng.GridFunction(ng.VectorH1(mesh, order=1)), ng.GridFunction(ng.H1(mesh, order=1))
    arms = arm.vec.FV().NumPy().reshape(3, -1).T
    arms[: len(feet)] = feet - body.centre
    arms[in_layers] = np.tile(feet - body.centre, (len(_LAYER_BASES), 1))
    fade.vec.FV().NumPy()[in_layers] = np.repeat(1 - np.array(_LAYER_BASES), len(feet))

    to_unit_sphere = ng.CF(tuple(np.linalg.inv(body.axes.T).ravel()), dims=(3, 3))
    lift = arm * (1 / ng.Norm(to_unit_sphere * arm) - 1)
    shift = ng.GridFunction(ng.VectorH1(mesh, order=_GEOMETRY_ORDER))
    shift.Set(fade * lift, definedon=mesh.Materials("skin"), bonus_intorder=2)
    mesh.SetDeformation(shift)
