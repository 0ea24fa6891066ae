"""What a user can set about OpenFOAM runs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from partiforce.errors import InputError


@dataclass(frozen=True)
class Installation:
    """How a site provides one solver."""

    modules: Sequence[str] = ()
    setup: str | None = None  # a script, sourced after the modules
    container: Sequence[str] = ()  # put before each of OpenFOAM's programs
    mpirun: Sequence[str] = ("mpirun", "-np")


@dataclass(frozen=True)
class FoamOptions:
    # These decide a row.
    fineness: float = 1.0  # divides the size of every cell
    estimate: bool = True  # solve coarser meshes too, for the error
    transient: bool = False
    templates: str | None = None
    # These do not.
    ranks: int = 1
    keep: bool = False
    scratch: str = "openfoam-runs"
    installations: Mapping[str, Installation] = field(default_factory=dict)  # by solver

    def __post_init__(self) -> None:
        if not 0.3 <= self.fineness <= 5:
            raise InputError(f"fineness is {self.fineness:g}, outside 0.3 <= fineness <= 5")
        if self.ranks < 1:
            raise InputError(f"ranks is {self.ranks}, and must be at least 1")
