"""What a study says about its OpenFOAM cases."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from partiforce.numerics.arrays import Array
from partiforce.numerics.field import Field
from partiforce.openfoam.estimate import ErrorWeights
from partiforce.openfoam.versions import Requirement
from partiforce.study import Case, Solution, Study

Parameter = bool | int | float | str | tuple["Parameter", ...]


@dataclass(frozen=True)
class Setup:
    """All that one case directory has beyond its template."""

    parameters: Mapping[str, Parameter]
    files: Mapping[str, str] = field(default_factory=dict)
    start: "Setup | None" = None  # a simpler flow on the same mesh, solved first


@dataclass(frozen=True)
class Cost:
    """Of one case on one mesh."""

    seconds: float  # of CPU
    megabytes: float  # of disk, before trimming


@dataclass(frozen=True)
class Recipe:
    study: Study  # with the columns and the domain that these cases can honour
    layers: tuple[str, ...]  # the template directories, each laid over the last
    requirement: Requirement
    setup: Callable[[Case, float], Setup]  # given the fineness
    # A finished run's outputs, and how far each still moved as the run ended.
    read: Callable[[Case, Path], tuple[Array, Array]]
    weights: ErrorWeights
    judge: Callable[[Case, Array, Array | None, float], Solution]  # values, errors, tolerance
    field: Callable[[Case, Path], Field]
    cost: Callable[[Case, float], Cost]
    megabytes: Callable[[float], float]  # of memory for the mesh, given the fineness
    doubt: Callable[[Case], str | None] = lambda _: None  # why a case is likely to fail
