"""Every swimmer in a field, for one kind of flow, each with the model that its own flow calls for.

The search finds those that the plain model explains. Each is then examined on its own, and so is
each place where flow is left over. After any change all are fitted together, and examined again.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from partiforce.active.fit.bodies import is_beyond_a_wall
from partiforce.active.fit.census import UNEXPLAINED, Census, Member, Rejected
from partiforce.active.fit.credibility import drop_incredible
from partiforce.active.fit.detection import leftovers
from partiforce.active.fit.neighbourhood import REACH, Site
from partiforce.active.fit.patches import FEWEST_VECTORS
from partiforce.active.fit.rivals import Residual
from partiforce.active.fit.rows import rows_of
from partiforce.active.fit.search import MAX_SWIMMERS, Search
from partiforce.active.fit.selection import (
    Verdict,
    best_of,
    criterion,
    improved,
    sketched,
    with_fixed_radius,
)
from partiforce.active.kernels import LONG
from partiforce.active.kernels.swimmer import SHAPES, Kernel, Swimmer

_MAX_SWEEPS = 4
_PATIENCE = 3  # fits from nothing are slow, so they stop once so many more have failed than not
_HOPELESS, _PROMISING = 0.6, 0.15  # misfits, while the neighbours are not yet fitted
_CLEAR = 1.5  # radii from a swimmer's body: nearer, a leftover flow is that swimmer's
_CLOSE = 20.0  # a sketch whose criterion is within this of the best one's is fitted too
_STEEP = 0.45  # a tilt at which a pusher resembles a level puller, and needs a start of its own
_ELSEWHERE = 0.3  # radii


class Inquiry:
    """Fills a census with the swimmers of that kernel, or of the long ones that go with it."""

    def __init__(self, census: Census, kernel: Kernel) -> None:
        self.census, self.known = census, census.known
        steep = [kernel.swimmer().freeing(tilt=_STEEP)] * ("tilt" in kernel.extras)
        long = [each.swimmer() for each in LONG.get(kernel, ())]
        self.models = [*map(self.known.applied, (kernel.swimmer(), *steep, *long))]

    def run(self, is_wary: bool) -> None:
        census, search = self.census, Search(self.census.scaled, self.models[0])
        census.solution = search.run(is_wary)
        found = filter(self._is_possible, census.solution.swimmers)
        census.members = [Member(swimmer, is_plain=True) for swimmer in found]
        census.refit()
        if self.known.radius_error is None and len(census.members) > 1:
            self._free_radii()
        has_leftovers = bool(search.dropped) or len(census.bodies) > len(census.members)
        for sweep in range(_MAX_SWEEPS):
            before = set(census.swimmers)
            self._join_rows()
            self._examine()
            if sweep < _MAX_SWEEPS - 1 and (has_leftovers or sweep):
                self._rescue()
            if is_changed := set(census.swimmers) != before:
                census.refit()
            # At first each of several is fitted while its neighbours' flows are still amiss.
            if sweep or not is_changed or len(census.members) == 1:
                drop_incredible(census)
            if not census.members or set(census.swimmers) == before:
                break

    def _free_radii(self) -> None:
        """All at once, or each neighbour's wrong radius would look like a call for extras."""
        census = self.census
        for index, member in enumerate(census.members):
            swimmer = member.swimmer
            residual = Residual(census.site(swimmer.centre, [swimmer]).around(swimmer), swimmer)
            freed = with_fixed_radius(residual.rivals(self.known, ["radius"]), self.known)
            census.members[index] = replace(member, swimmer=freed or swimmer)
        census.refit()

    def _examine(self) -> None:
        """Gives each its extras. One that then fails its test may be of another shape."""
        patience = _PATIENCE
        for member in sorted(self.census.members, key=lambda each: -each.swimmer.size):
            swimmer = member.swimmer
            site = self.census.site(swimmer.centre, [swimmer])
            verdict = improved(site, swimmer, self.known)
            has_failed_before = member.verdict and not member.verdict.passes
            if patience and not (verdict.passes or has_failed_before):
                other = self._afresh(site, swimmer.centre, self.models)
                if other and (other.swimmer.kernel is not swimmer.kernel or other.passes):
                    accounts = [verdict.swimmer], [other.swimmer]
                    verdict = (verdict, other)[best_of(site, accounts, self.known)]
                patience += 1 if verdict is other else -1
            self.census.put(replace(member, swimmer=verdict.swimmer, verdict=verdict), [member])

    def _join_rows(self) -> None:
        """The search covers a long swimmer's flow with a row of round ones."""
        members = self.census.members.copy()
        for row in rows_of(self.census.swimmers):
            parts = [members[index].swimmer for index in row]
            middle = complex(np.mean([part.centre for part in parts]))
            site = self.census.site(middle, parts)
            one = self._afresh(site, middle, self.models[1:] or self.models)
            if one and best_of(site, [parts, [one.swimmer]], self.known):
                self.census.put(Member(one.swimmer, one, True), [members[index] for index in row])

    def _rescue(self) -> None:
        """Tries every model at each place that the search left."""
        census, scaled, patience = self.census, self.census.scaled, _PATIENCE
        tried, left = [each.centre for each in census.rejected], scaled.sampled(census.left)
        for swimmer in census.swimmers:
            left[swimmer.covers(scaled.sample.points)] = np.nan
        bodies = [body.centre for body in census.bodies[:MAX_SWIMMERS]]
        for place in leftovers(scaled, left, self.models[0], bodies):
            is_taken = any(abs(place - s.centre) < s.extent + _CLEAR for s in census.swimmers)
            if is_taken or any(abs(place - other) < 2 * _CLEAR for other in tried):
                continue
            tried.append(place)
            if verdict := self._afresh(site := census.site(place), place, self.models):
                census.put(Member(verdict.swimmer, verdict))
            else:
                census.rejected.append(Rejected(place, UNEXPLAINED))
            patience += 1 if verdict and site.misfit(verdict.swimmer) < _PROMISING else -1
            if not patience or len(census.members) >= MAX_SWIMMERS:
                break

    def _afresh(self, site: Site, place: complex, models: Sequence[Swimmer]) -> Verdict | None:
        """The best single swimmer for the site, fitted from nothing."""
        centre = site.busiest(place)
        hood = site.rough(centre)
        if len(hood.points) < 2 * FEWEST_VECTORS:
            return None
        places = [place, centre] if abs(centre - place) > _ELSEWHERE else [place]
        sketches = (sketched(hood, model, places, self.known) for model in models)
        trials = [trial for trial in sketches if self._is_possible(trial.swimmer)]
        scores = [criterion(trial, self.known) for trial in trials]
        fits = (
            improved(site, trial.swimmer, self.known)
            for trial, score in zip(trials, scores, strict=True)
            if score <= min(scores) + _CLOSE
            and abs(trial.swimmer.centre - centre) < REACH / 2
            and site.misfit(trial.swimmer) < _HOPELESS
        )
        if verdicts := [verdict for verdict in fits if self._is_possible(verdict.swimmer)]:
            return verdicts[best_of(site, [[each.swimmer] for each in verdicts], self.known)]
        return None

    def _is_possible(self, swimmer: Swimmer) -> bool:
        """With its forces run together or far apart, a long swimmer only mimics some other flow."""
        if any(swimmer.values[name] in SHAPES[name] for name in swimmer.kernel.shapes[0]):
            return False
        return not is_beyond_a_wall(self.census.scaled.field, swimmer.centre, swimmer.extent)
