"""The swimmers that have been found in a field, their joint fit, and the rejected places."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from partiforce.active.fit.bodies import masked_bodies
from partiforce.active.fit.neighbourhood import REACH, Site
from partiforce.active.fit.patches import misfits
from partiforce.active.fit.rivals import Known
from partiforce.active.fit.scaled import Scaled
from partiforce.active.fit.selection import Verdict
from partiforce.active.kernels.swimmer import Swimmer, superposed
from partiforce.numerics.arrays import Array

_SMALLEST_BODY = 0.5  # radii
UNEXPLAINED, NOT_SWIMMING, FAINT = "unexplained", "not swimming", "faint"


@dataclass(frozen=True)
class Member:
    swimmer: Swimmer
    verdict: Verdict | None = None
    is_plain: bool = False  # the search found it


@dataclass(frozen=True)
class Rejected:
    centre: complex
    reason: str
    misfit: float = np.inf


class Census:
    def __init__(self, scaled: Scaled, known: Known) -> None:
        self.scaled, self.known, self.solution = scaled, known, scaled.bare
        self.bodies = [b for b in masked_bodies(scaled.field) if b.radius > _SMALLEST_BODY]
        self.members: list[Member] = []
        self.rejected: list[Rejected] = []
        self.left = scaled.foreground.copy()  # the residual as it stands, within the bodies too
        # These are of the last `refit`.
        self.residual = scaled.field.velocity * np.nan  # outside the bodies
        self.covariances: list[Array] = []
        self.misfit: Array = np.empty(0)

    @property
    def swimmers(self) -> list[Swimmer]:
        return [member.swimmer for member in self.members]

    def put(self, new: Member, instead_of: Sequence[Member] = ()) -> None:
        """One in place of one keeps its place, so that an unchanged swimmer keeps its errors."""
        old = [member.swimmer for member in instead_of]
        if old != [new.swimmer]:
            points = self.scaled.field.points
            self.left += superposed(old, points) - new.swimmer.flow(points)
        at = self.swimmers.index(old[0]) if old else len(self.members)
        self.members = [each for each in self.members if each.swimmer not in old]
        self.members.insert(at, new)

    def refit(self) -> None:
        """All the swimmers together, to every vector."""
        problem = self.scaled.whole
        self.solution = self.scaled.polished(replace(self.solution, swimmers=self.swimmers))
        pairs = zip(self.members, self.solution.swimmers, strict=True)
        self.members = [replace(member, swimmer=swimmer) for member, swimmer in pairs]
        self.left = problem.on_grid(self.solution.left)
        self.residual = problem.fluid_residual(self.solution)
        self.covariances = problem.covariances(self.solution) if self.members else []
        self.misfit = self.misfits(self.swimmers)

    def misfits(self, swimmers: Sequence[Swimmer]) -> Array:
        return misfits(self.scaled.sample, self.scaled.sampled(self.residual), swimmers)

    def site(self, centre: complex, own: Sequence[Swimmer] = (), extent: float = 1.0) -> Site:
        site = Site.cut(self.scaled, self.left, centre, own, extent)
        for other in self.swimmers:
            if other.solids and other not in own and abs(other.centre - centre) < 3 * REACH:
                site = site.without(other.covers(site.field.points))
        return site
