"""What a user and a study each say about OpenFOAM runs."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from partiforce.arrays import Array
from partiforce.errors import InputError
from partiforce.field import Field
from partiforce.study import Case, Solution, Study

Parameter = bool | int | float | str | tuple["Parameter", ...]


@dataclass(frozen=True)
class Options:
    # These decide a row.
    fineness: float = 1.0  # divides the size of every cell
    estimate: bool = True  # solve a coarser mesh too, for the error
    transient: bool = False
    templates: str | None = None
    # These do not.
    ranks: int = 1
    keep: bool = False
    scratch: str = "openfoam-runs"
    modules: Sequence[str] = ()
    container: Sequence[str] = ()
    mpirun: Sequence[str] = ("mpirun", "-np")

    def __post_init__(self) -> None:
        if not 0.3 <= self.fineness <= 5:
            raise InputError(f"fineness is {self.fineness:g}, outside 0.3 <= fineness <= 5")
        if self.ranks < 1:
            raise InputError(f"ranks is {self.ranks}, and must be at least 1")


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
    memory: float  # in megabytes


@dataclass(frozen=True)
class Recipe:
    study: Study  # with the columns and the domain that these cases can honour
    layers: tuple[str, ...]  # the template directories, each laid over the last
    application: str  # whose presence shows that the solver is installed
    setup: Callable[[Case, float], Setup]  # given the fineness
    # A finished run's outputs, and how far each still moved as the run ended.
    read: Callable[[Case, Path], tuple[Array, Array]]
    judge: Callable[[Case, Array, Array | None, float], Solution]  # values, errors, tolerance
    field: Callable[[Case, Path], Field]
    cost: Callable[[Case, float], Cost]
    doubt: Callable[[Case], str | None] = lambda _: None  # why a case is likely to fail
