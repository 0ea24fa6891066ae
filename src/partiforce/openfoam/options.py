"""What a user can set about OpenFOAM runs."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from partiforce.config import read_site
from partiforce.errors import InputError

SITE_FILE = Path("config/site.yaml")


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


def site_options(**settings: Any) -> Options:
    """The settings, over those of the site's file where there is one."""
    site = read_site(SITE_FILE) if SITE_FILE.exists() else {}
    return Options(**{k: v for k, v in (site | settings).items() if k in Options.__annotations__})
