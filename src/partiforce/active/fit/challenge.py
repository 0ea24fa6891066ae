"""How the other kinds of flow fare, when each is fitted in place of a census's swimmers."""

from collections.abc import Sequence
from dataclasses import replace

from partiforce.active.fit.census import Census
from partiforce.active.fit.reporting import RunnerUp
from partiforce.active.fit.selection import criterion, sketched
from partiforce.active.kernels import FLOWS
from partiforce.active.kernels.swimmer import SWIMMING, Kernel, Swimmer

_DECISIVE = 30.0  # a margin that more swimmers need not confirm
_MAX_JUDGES = 4  # of the strongest swimmers
_SHARED = (*SWIMMING, "speed")  # measures that another flow of the same dimension also gives


def best_challenger(census: Census, kernels: Sequence[Kernel]) -> tuple[Swimmer, RunnerUp] | None:
    """What the best of those kernels makes of the strongest swimmer, and by how much it loses."""
    known, found = census.known, dict[Kernel, tuple[Swimmer, RunnerUp]]()
    for swimmer in sorted(census.swimmers, key=lambda each: -each.size)[:_MAX_JUDGES]:
        kernels = [k for k in kernels if k not in found or abs(found[k][1].margin) < _DECISIVE]
        if not kernels:
            break
        hood = census.site(swimmer.centre, [swimmer]).around(swimmer)
        own = criterion(hood.fit(swimmer), known)
        radius = swimmer.values["radius"] if known.radius_error is None else 1.0
        for kernel in kernels:
            model = known.applied(kernel.swimmer(radius=radius))
            trial = sketched(hood, model, [swimmer.centre], known)
            fresh = RunnerUp(kernel.name, FLOWS[kernel], 0.0, _changes(swimmer, trial.swimmer))
            first, so_far = found.get(kernel, (trial.swimmer, fresh))
            margin = so_far.margin + criterion(trial, known) - own
            found[kernel] = first, replace(so_far, margin=margin)
    return min(found.values(), key=lambda pair: pair[1].margin, default=None)


def _changes(swimmer: Swimmer, other: Swimmer) -> dict[str, float]:
    ours, theirs = swimmer.measures, other.measures
    return {n: abs(theirs[n] / ours[n]) - 1 for n in _SHARED if n in theirs and ours.get(n)}
