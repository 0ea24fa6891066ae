"""Which OpenFOAM this is, and which ones a set of cases can run on."""

import re
from collections.abc import Callable
from dataclasses import dataclass

# The line with which every program's -help ends.
_BANNERS = {
    "openfoam.com": re.compile(r"^Using: .*\((\d{4})\).*openfoam\.com", re.I | re.M),
    "openfoam.org": re.compile(r"^Using: OpenFOAM-(\d+).*openfoam\.org", re.I | re.M),
}
# The first with pressureForce among the results of `forces`, and with exprField sources.
MIN_OPENFOAM_COM = 2206


@dataclass(frozen=True)
class Version:
    flavour: str
    number: int

    def __str__(self) -> str:
        return f"{self.flavour}'s {self.number}"


def version_in(help_text: str) -> Version | None:
    """
    >>> print(version_in("Using: OpenFOAM-v2412 (2412) - visit www.openfoam.com"))
    openfoam.com's 2412
    """
    for flavour, banner in _BANNERS.items():
        if found := banner.search(help_text):
            return Version(flavour, int(found[1]))
    return None


@dataclass(frozen=True)
class Requirement:
    applications: tuple[str, ...]
    accepts: Callable[[Version], bool]
    description: str
    how_to_get: str


def openfoam_com(*applications: str) -> Requirement:
    return Requirement(
        applications,
        lambda version: version.flavour == "openfoam.com" and version.number >= MIN_OPENFOAM_COM,
        f"openfoam.com's {MIN_OPENFOAM_COM} or later",
        "install it with scripts/install-openfoam",
    )


RHEOTOOL = Requirement(
    ("rheoFoam",),
    lambda version: version.flavour == "openfoam.org" and version.number in (7, 9),
    "rheoTool on openfoam.org's 7 or 9",
    "build rheoTool (github.com/fppimenta/rheoTool)",
)
