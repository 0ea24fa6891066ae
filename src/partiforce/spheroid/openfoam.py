"""The spheroid in OpenFOAM: the paper's box, in units of D and K."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from scipy.spatial import ConvexHull

from partiforce.numerics.arrays import Array
from partiforce.numerics.field import Field
from partiforce.openfoam import histories
from partiforce.openfoam.estimate import ErrorWeights
from partiforce.openfoam.options import FoamOptions
from partiforce.openfoam.recipe import Cost, Parameter, Recipe, Setup
from partiforce.openfoam.sizing import graded_cells, rough_cd
from partiforce.openfoam.versions import openfoam_com
from partiforce.spheroid.geometry import DOMAINS, Body
from partiforce.spheroid.study import STUDY
from partiforce.spheroid.tolerance import judge
from partiforce.study import Case

_CORE_CELL = 0.14  # at fineness 1; snappyHexMesh quarters it on the body
# Below and above the body, by axis.
_CORE_MARGINS = np.array([[0.5, 1.2], [np.inf, 0.5], [0.5, 0.5]])
_GROWTH = 1.2  # from one cell to the next beyond the core
_SURFACE_POINTS = 8000
_SETTLE_STEPS = 30
_SETTLE_TOLERANCE = 2e-4  # of the drag
_TRANSIENT_STEP = 0.05  # in units of D/U
_TRANSIENT_SETTLE_STEPS = 200


def recipe(solver: str, options: FoamOptions) -> Recipe:
    return Recipe(
        study=replace(STUDY, domains=("paper",), solver_version=2),
        layers=("spheroid",),
        requirement=openfoam_com("simpleFoam", "pimpleFoam", "snappyHexMesh", "setExprFields"),
        setup=partial(_setup, transient=options.transient),
        read=partial(_read, transient=options.transient),
        weights=ErrorWeights(change=1.1, departure=0.3),
        judge=judge,
        field=_field,
        megabytes=lambda fineness: 200 * fineness**3,
        cost=partial(_cost, transient=options.transient),
    )


def _clock(body: Body, *, transient: bool) -> tuple[float, int]:
    """The time step, and the steps over which the loads must be steady."""
    return (
        (_TRANSIENT_STEP / body.centre[1], _TRANSIENT_SETTLE_STEPS)
        if transient
        else (1, _SETTLE_STEPS)
    )


def _setup(case: Case, fineness: float, *, transient: bool) -> Setup:
    re_s, body = case.re_s, Body.of(case)
    height = body.centre[1]
    rough_drag = np.pi / 8 * height**2 * rough_cd(re_s * height)
    step, steps = _clock(body, transient=transient)
    parameters: dict[str, Parameter] = {
        "application": "pimpleFoam" if transient else "simpleFoam",
        "timeScheme": "backward" if transient else "steadyState",
        "deltaT": step,
        "endTime": step * 4000,
        "writeInterval": 100,
        "settleSteps": steps,
        "settleWindow": step * steps,
        "settleTolerance": _SETTLE_TOLERANCE * rough_drag / (2 if body.is_symmetric else 1),
        "viscosity": 1 / re_s,
        "centreHeight": height,
        **_background(body, fineness),
    }
    if transient:
        return Setup(parameters, start=_setup(case, fineness, transient=False))
    return Setup(parameters, {"constant/triSurface/body.obj": _surface(body)})


def _background(body: Body, fineness: float) -> dict[str, Parameter]:
    """blockMesh's box: along each axis a uniform core, between stretches that grow from it."""
    low, high = DOMAINS["paper"].corners(half=body.is_symmetric)
    reach = np.linalg.norm(body.axes, axis=0)
    core_low = np.maximum(body.centre - reach - _CORE_MARGINS[:, 0], low)
    core_high = body.centre + reach + _CORE_MARGINS[:, 1]

    def stretch(length: float, outward: int) -> tuple[float, int, float]:
        cells, ratio = graded_cells(length, _CORE_CELL, _GROWTH, fineness)
        return length, cells, ratio**outward

    box: dict[str, Parameter] = {}
    for axis, start, left, right, end in zip("xyz", low, core_low, core_high, high, strict=True):
        core = right - left, round((right - left) / _CORE_CELL * fineness), 1.0
        sections = [stretch(left - start, -1), core, stretch(end - right, 1)]
        box[f"{axis}0"], box[f"{axis}1"] = start, end
        box[f"{axis}Grading"] = tuple(section for section in sections if section[1])
        box[f"{axis}Cells"] = sum(section[1] for section in sections)
    return box


def _surface(body: Body) -> str:
    """The spheroid in Wavefront's format, from a Fibonacci lattice on the unit sphere."""
    index = np.arange(_SURFACE_POINTS)
    along, turn = 1 - (2 * index + 1) / _SURFACE_POINTS, index * np.pi * (3 - np.sqrt(5))
    radius = np.sqrt(1 - along**2)
    unit = np.column_stack([along, radius * np.cos(turn), radius * np.sin(turn)])
    arms, triangles = unit @ body.axes, ConvexHull(unit).simplices
    faces_inward = np.linalg.det(arms[triangles]) < 0
    triangles[faces_inward] = triangles[faces_inward, ::-1]
    vertices = (f"v {x:.8f} {y:.8f} {z:.8f}\n" for x, y, z in (arms + body.centre).tolist())
    return "".join([*vertices, *(f"f {a} {b} {c}\n" for a, b, c in (triangles + 1).tolist())])


def _read(case: Case, directory: Path, *, transient: bool) -> tuple[Array, Array]:
    body = Body.of(case)
    step, steps = _clock(body, transient=transient)
    loads, drift = histories.settled(histories.read_loads(directory), step * steps)
    return body.coefficients(loads), abs(body.coefficients(drift))


def _field(case: Case, directory: Path) -> Field:
    from partiforce.openfoam.fields import read_field

    field = read_field(directory, is_wedge=False)
    field = replace(field, values={"velocity": field.values["U"], "pressure": field.values["p"]})
    return field.with_image() if Body.of(case).is_symmetric else field


def _cost(case: Case, fineness: float, *, transient: bool) -> Cost:
    cells = 90_000 * fineness**3 / (2 if Body.of(case).is_symmetric else 1)
    seconds = cells * fineness * (1e-3 if transient else 1.7e-4)
    return Cost(seconds, megabytes=cells * 4e-4)
