"""Every swimmer in a field, for one kind of flow, each with the model that its own flow calls for.

The search finds those that the plain model explains. Each is then examined on its own, and so is
each place where flow is left over. After any change all are fitted together, and examined again.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from partiforce.active.fit.bodies import is_beyond_a_wall, masked_bodies
from partiforce.active.fit.detection import leftovers
from partiforce.active.fit.expansion import expanded
from partiforce.active.fit.neighbourhood import REACH, Site
from partiforce.active.fit.patches import FEWEST_VECTORS, misfits
from partiforce.active.fit.rivals import Known, without
from partiforce.active.fit.rows import rows_of
from partiforce.active.fit.scaled import Scaled
from partiforce.active.fit.search import MAX_SWIMMERS, Search, distinct, max_misfit, stands_out
from partiforce.active.fit.selection import Verdict, best_of, criterion, improved, sketched
from partiforce.active.kernels import LONG
from partiforce.active.kernels.swimmer import SHAPES, Kernel, Swimmer, superposed
from partiforce.numerics.arrays import Array

_MAX_SWEEPS, _MAX_FAILURES = 4, 3
_HOPELESS, _PROMISING = 0.6, 0.15  # misfits, while the neighbours are not yet fitted
_STRICTER = 0.5  # of the misfit allowed, for a swimmer that took more than the plain model to find
_CLEAR = 1.5  # radii from a swimmer's body: nearer, a leftover flow is that swimmer's
_SMALLEST_BODY = 0.5  # radii
_CLOSE = 20.0  # a sketch whose criterion is within this of the best one's is fitted too
_STEEP = 0.45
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


def _models_of(kernel: Kernel) -> list[Swimmer]:
    """The plain one first. A steep pusher resembles a level puller, so it needs its own start."""
    steep = [kernel.swimmer().freeing(tilt=_STEEP)] * ("tilt" in kernel.extras)
    return [kernel.swimmer(), *steep, *(long.swimmer() for long in LONG.get(kernel, ()))]


def _has_its_shape(swimmer: Swimmer) -> bool:
    """With its forces run together or far apart, a long swimmer is only a series of multipoles."""
    return all(swimmer.values[name] not in SHAPES[name] for name in swimmer.kernel.shapes[0])


class Census:
    def __init__(self, scaled: Scaled, known: Known) -> None:
        self.scaled, self.known = scaled, known
        self.solution = scaled.bare
        self._left = scaled.foreground.copy()  # within the bodies too
        self.members: list[Member] = []
        self.rejected: list[Rejected] = []
        self.bodies = [b for b in masked_bodies(scaled.field) if b.radius > _SMALLEST_BODY]
        self._patience = _MAX_FAILURES  # for fits from nothing, which are slow
        self.covariances: list[Array] = []
        self.misfit: Array = np.empty(0)
        self.residual = scaled.field.velocity * np.nan  # outside the bodies

    @property
    def swimmers(self) -> list[Swimmer]:
        return [member.swimmer for member in self.members]

    def take(self, kernel: Kernel, is_wary: bool) -> None:
        """Finds the swimmers of that kernel, or of the long ones that go with it."""
        self._models = [*map(self.known.applied, _models_of(kernel))]
        search = Search(self.scaled, self._models[0])
        self.solution = search.run(is_wary)
        self.members = [
            Member(swimmer, is_plain=True)
            for swimmer in self.solution.swimmers
            if self._is_in_fluid(swimmer)
        ]
        self.refit()
        has_leftovers = bool(search.dropped) or len(self.bodies) > len(self.members)
        for sweep in range(_MAX_SWEEPS):
            before = self.swimmers
            self._join_rows()
            self._patience = _MAX_FAILURES
            for member in sorted(self.members, key=lambda each: -each.swimmer.size):
                self._examine(member)
            if sweep < _MAX_SWEEPS - 1 and (has_leftovers or sweep):
                self._rescue()
            if set(self.swimmers) != set(before):
                self.refit()
                if not sweep and len(self.members) > 1:
                    continue  # each was examined while its neighbours' flows were amiss
                before = []
            count = len(self.members)
            self._drop_incredible()
            if (before and count == len(self.members)) or not self.members:
                break

    def expand(self, centre: complex, radius: float, flow: str) -> None:
        """Adds a series of multipoles there."""
        verdict = expanded(self.site(centre, extent=radius), centre, radius, flow)
        self._replace([], Member(verdict.swimmer, verdict))
        self.refit()

    def expand_if_credible(self, centre: complex, radius: float, flow: str) -> None:
        earlier = [each for each in self.rejected if abs(each.centre - centre) > 3 * radius]
        rejected, count = self.rejected.copy(), len(self.members)
        self.expand(centre, radius, flow)
        self._drop_incredible()
        self.rejected = earlier if len(self.members) > count else rejected

    def refit(self) -> None:
        self.solution = self.scaled.polished(replace(self.solution, swimmers=self.swimmers))
        pairs = zip(self.members, self.solution.swimmers, strict=True)
        self.members = [replace(member, swimmer=swimmer) for member, swimmer in pairs]
        self._left = self.scaled.whole.on_grid(self.solution.left)
        self.covariances = self.scaled.whole.covariances(self.solution) if self.members else []
        self.residual = self.scaled.whole.fluid_residual(self.solution)
        self.misfit = self._misfits(self.swimmers)

    def site(self, centre: complex, own: Sequence[Swimmer] = (), extent: float = 1.0) -> Site:
        site = Site.cut(self.scaled, self._left, centre, own, extent)
        for other in self.swimmers:
            if other.solids and other not in own and abs(other.centre - centre) < 3 * REACH:
                site = site.without(other.covers(site.field.points))
        return site

    def _is_in_fluid(self, swimmer: Swimmer) -> bool:
        return not is_beyond_a_wall(self.scaled.field, swimmer.centre, swimmer.extent)

    def _misfits(self, swimmers: Sequence[Swimmer]) -> Array:
        return misfits(self.scaled.sample, self.scaled.sampled(self.residual), swimmers)

    def _replace(self, old: Sequence[Member], new: Member) -> None:
        if [member.swimmer for member in old] != [new.swimmer]:
            points = self.scaled.field.points
            self._left += superposed((m.swimmer for m in old), points) - new.swimmer.flow(points)
        at = self.members.index(old[0]) if old else len(self.members)
        self.members[at : at + 1] = [new]
        self.members = [member for member in self.members if member is new or member not in old]

    def _examine(self, member: Member) -> None:
        swimmer = member.swimmer
        site = self.site(swimmer.centre, [swimmer])
        verdict = improved(site, swimmer, self.known)
        is_new = member.verdict is None or member.verdict.passes
        if is_new and not verdict.passes and self._patience > 0:
            other = self._explained(site, [swimmer.centre])
            if other and (other.swimmer.kernel is not swimmer.kernel or other.passes):
                accounts = [verdict.swimmer], [other.swimmer]
                verdict = (verdict, other)[best_of(site, accounts, self.known)]
            self._patience += 1 if verdict is other else -1
        self._replace([member], replace(member, swimmer=verdict.swimmer, verdict=verdict))

    def _join_rows(self) -> None:
        """The search covers a long swimmer's flow with a row of round ones."""
        members = self.members.copy()
        for row in rows_of(self.swimmers):
            parts = [members[index].swimmer for index in row]
            middle = complex(np.mean([part.centre for part in parts]))
            site = self.site(middle, parts)
            one = self._explained(site, [middle], self._models[1:] or self._models)
            if one and best_of(site, [parts, [one.swimmer]], self.known):
                self._replace([members[index] for index in row], Member(one.swimmer, one, True))

    def _rescue(self) -> None:
        tried, patience = [each.centre for each in self.rejected], _MAX_FAILURES
        for place in self._leftovers():
            is_taken = any(abs(place - s.centre) < s.extent + _CLEAR for s in self.swimmers)
            if is_taken or any(abs(place - other) < 2 * _CLEAR for other in tried):
                continue
            tried.append(place)
            if verdict := self._explained(site := self.site(place), [place]):
                self._replace([], Member(verdict.swimmer, verdict))
            else:
                self.rejected.append(Rejected(place, UNEXPLAINED))
            patience += 1 if verdict and site.misfit(verdict.swimmer) < _PROMISING else -1
            if not patience or len(self.members) >= MAX_SWIMMERS:
                break

    def _leftovers(self) -> Iterator[complex]:
        left = self.scaled.sampled(self._left)
        for swimmer in self.swimmers:
            left[swimmer.covers(self.scaled.sample.points)] = np.nan
        bodies = [body.centre for body in self.bodies[:MAX_SWIMMERS]]
        return leftovers(self.scaled, left, self._models[0], bodies)

    def _explained(
        self, site: Site, centres: list[complex], models: Sequence[Swimmer] = ()
    ) -> Verdict | None:
        """The best single swimmer for the site, fitted from nothing."""
        centre = site.busiest(centres[0])
        hood = site.rough(centre)
        if len(hood.points) < 2 * FEWEST_VECTORS:
            return None
        centres = [*centres, centre] if abs(centre - centres[0]) > 0.3 else centres
        trials = [sketched(hood, model, centres, self.known) for model in models or self._models]
        trials = [trial for trial in trials if _has_its_shape(trial.swimmer)]
        scores = [criterion(trial, self.known) for trial in trials]
        verdicts = [
            improved(site, trial.swimmer, self.known)
            for trial, score in zip(trials, scores, strict=True)
            if score <= min(scores) + _CLOSE
            and abs(trial.swimmer.centre - centre) < REACH / 2
            and site.misfit(trial.swimmer) < _HOPELESS
        ]
        verdicts = [
            v for v in verdicts if _has_its_shape(v.swimmer) and self._is_in_fluid(v.swimmer)
        ]
        if not verdicts:
            return None
        return verdicts[best_of(site, [[each.swimmer] for each in verdicts], self.known)]

    def _drop_incredible(self) -> None:
        while self.members:
            swimming = self._misfits([self._swimming(each) for each in self.swimmers])
            faults = [*map(self._fault, self.members, self.covariances, self.misfit, swimming)]
            kept = distinct(self.scaled, self.swimmers) & [fault is None for fault in faults]
            if kept.all():
                return
            self.rejected += filter(None, faults)
            self.members = list(compress(self.members, kept))
            self.refit()

    def _swimming(self, swimmer: Swimmer) -> Swimmer:
        """Without the flows that a body has when it is merely dragged or spun."""
        swimmer = without(swimmer, "torque")
        return swimmer if self.known.force else without(swimmer, "force")

    def _fault(
        self, member: Member, covariance: Array, misfit: float, swimming: float
    ) -> Rejected | None:
        swimmer, scaled = member.swimmer, self.scaled
        limit = max_misfit(scaled) * (1 if member.is_plain else _STRICTER)
        if not stands_out(scaled, swimmer, covariance, swimmer.strengths):
            return Rejected(swimmer.centre, FAINT)
        if member.verdict and not member.verdict.passes:
            misfit = max(misfit, member.verdict.misfit)
        if misfit > limit:
            return Rejected(swimmer.centre, UNEXPLAINED, misfit)
        names = self._swimming(swimmer).strengths
        if swimming > limit or not stands_out(scaled, swimmer, covariance, names):
            return Rejected(swimmer.centre, NOT_SWIMMING)
        return None
