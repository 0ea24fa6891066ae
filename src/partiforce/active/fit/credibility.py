"""Which fitted swimmers are to be believed: those that stand out, explain their flow, and swim."""

from itertools import compress

from partiforce.active.fit.census import FAINT, NOT_SWIMMING, UNEXPLAINED, Census, Rejected
from partiforce.active.fit.rivals import without
from partiforce.active.fit.search import distinct, max_misfit, stands_out
from partiforce.active.kernels.swimmer import Swimmer

_STRICTER = 0.5  # of the misfit allowed, for a swimmer that took more than the plain model to find


def drop_incredible(census: Census) -> None:
    while census.members:
        swimming = [_swimming(each, census.known.force) for each in census.swimmers]
        pairs = enumerate(zip(swimming, census.misfits(swimming), strict=True))
        faults = [_fault(census, index, *pair) for index, pair in pairs]
        kept = distinct(census.scaled, census.swimmers) & [fault is None for fault in faults]
        if kept.all():
            return
        census.rejected += filter(None, faults)
        census.members = list(compress(census.members, kept))
        census.refit()


def _swimming(swimmer: Swimmer, keeps_force: bool) -> Swimmer:
    """Without the flows that a body has when it is merely spun or dragged."""
    swimmer = without(swimmer, "torque")
    return swimmer if keeps_force else without(swimmer, "force")


def _fault(census: Census, index: int, swimming: Swimmer, its_misfit: float) -> Rejected | None:
    member, covariance = census.members[index], census.covariances[index]
    swimmer, scaled, misfit = member.swimmer, census.scaled, census.misfit[index]
    limit = max_misfit(scaled) * (1 if member.is_plain else _STRICTER)
    if not stands_out(scaled, swimmer, covariance, swimmer.strengths):
        return Rejected(swimmer.centre, FAINT)
    if member.verdict and not member.verdict.passes:
        misfit = max(misfit, member.verdict.misfit)
    if misfit > limit:
        return Rejected(swimmer.centre, UNEXPLAINED, misfit)
    if its_misfit > limit or not stands_out(scaled, swimmer, covariance, swimming.strengths):
        return Rejected(swimmer.centre, NOT_SWIMMING)
    return None
