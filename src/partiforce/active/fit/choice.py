"""Which flow a field shows, and which way its v points, by the Bayesian information criterion."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from partiforce.active.findings import Findings
from partiforce.active.fit.advice import rejections
from partiforce.active.fit.census import UNEXPLAINED, Census
from partiforce.active.fit.expansion import criteria
from partiforce.active.fit.least_squares import cauchy_loss
from partiforce.active.fit.noise import RAYLEIGH_MEDIAN
from partiforce.active.fit.reporting import findings_of
from partiforce.active.fit.request import Request
from partiforce.active.fit.scaled import FAINTEST
from partiforce.active.fit.selection import STRONG, criterion, sketched
from partiforce.active.fit.survey import REVERSAL, Hypothesis, likely_radii, ranked
from partiforce.active.kernels import FLOWS, SPHERE
from partiforce.active.kernels.swimmer import SWIMMING, Kernel
from partiforce.active.vectors import VectorField

_DECISIVE = 30.0  # a margin that more swimmers need not confirm
_MAX_JUDGES, _MAX_SERIES = 4, 8  # swimmers that a flow is judged on; masked bodies that are tried
_SHARED = (*SWIMMING, "speed")  # measures that a rival flow of the same dimension also gives


@dataclass(frozen=True)
class _Run:
    hypothesis: Hypothesis
    census: Census

    @property
    def is_clean(self) -> bool:
        """Whether most of what was found passed its test, so that no other flow need be tried."""
        passed = sum(bool(each.verdict and each.verdict.passes) for each in self.census.members)
        return 2 * passed > len(self.census.members) + len(self.census.rejected)


@dataclass(frozen=True)
class _Challenge:
    kernel: Kernel
    margin: float  # by which it lost
    changes: dict[str, float]  # in the strongest swimmer's measures, as a share of each
    radius: float


def analysed(field: VectorField, request: Request) -> Findings:
    runs: list[_Run] = []
    for hypothesis in _hypotheses(field, request):
        if all(not _is_alike(hypothesis, run.hypothesis) for run in runs):
            runs.append(_run(field, hypothesis, request, is_wary=bool(runs)))
            if runs[-1].is_clean:
                break
    if not runs:
        return Findings(field.velocity * np.nan)
    best = _best(runs)
    challenge = _challenge(best, request)
    if challenge and challenge.margin < 0:
        radius = request.radius or challenge.radius
        other = _run(
            field, Hypothesis(challenge.kernel, best.hypothesis.v_reversed, radius), request
        )
        if other.census.members and (other.is_clean or _best([best, other]) is other):
            best, challenge = other, _challenge(other, request)
    if not best.census.members:
        return _by_series(field, best, request)
    flow = FLOWS[best.hypothesis.kernel]
    _expand_rejected(best.census, flow)
    return _findings(field, best, flow, request, challenge)


def _hypotheses(field: VectorField, request: Request) -> Iterator[Hypothesis]:
    """The likeliest first. Each is made only when those before it have failed."""
    radii = [request.radius] if request.radius else likely_radii(field, request.degree)
    for radius in radii:
        scaled = request.scaled(field, radius)
        if scaled.is_empty:
            continue
        if request.radius and request.flow != "auto":
            yield Hypothesis(request.kernels[0], False, radius)
        ranking = list(ranked(scaled, request.kernels, request.known(scaled)))
        yield from ranking[:2] or [Hypothesis(request.kernels[0], False, radius)]
        # The long swimmers go with the sphere, which may itself rank low on their flow.
        yield from [each for each in ranking if each.kernel is SPHERE][:1]


def _is_alike(one: Hypothesis, other: Hypothesis) -> bool:
    is_same_size = abs(np.log(one.radius / other.radius)) < 0.2
    return is_same_size and replace(one, radius=other.radius) == other


def _run(
    field: VectorField, hypothesis: Hypothesis, request: Request, is_wary: bool = False
) -> _Run:
    scaled = request.scaled(field, hypothesis.radius, hypothesis.v_reversed)
    census = Census(scaled, request.known(scaled))
    census.take(hypothesis.kernel, is_wary)
    return _Run(hypothesis, census)


def _best(runs: list[_Run]) -> _Run:
    """Of those with swimmers, on the vectors that all of them fit."""
    found = [run for run in runs if run.census.members]
    if len(found) < 2:
        return (found or runs)[0]
    sizes = np.array([np.abs(run.census.residual) * run.census.scaled.speed for run in found])
    sizes = sizes[:, np.isfinite(sizes).all(axis=0)]
    scaled = found[0].census.scaled
    noise = max(np.median(sizes, axis=1).min() / RAYLEIGH_MEDIAN, FAINTEST * scaled.speed)
    counts = [sum(len(each.free) for each in run.census.swimmers) for run in found]
    scores = cauchy_loss(sizes / noise).sum(axis=1) + np.log(2 * sizes.shape[1]) * np.array(counts)
    return found[int(np.argmin(scores + [REVERSAL * run.hypothesis.v_reversed for run in found]))]


def _challenge(run: _Run, request: Request) -> _Challenge | None:
    """The best of the other flows, fitted to the strongest swimmers in their place."""
    census, known = run.census, run.census.known
    others = [kernel for kernel in request.kernels if kernel is not run.hypothesis.kernel]
    found: dict[Kernel, _Challenge] = {}
    for swimmer in sorted(census.swimmers, key=lambda each: -each.size)[:_MAX_JUDGES]:
        others = [k for k in others if k not in found or abs(found[k].margin) < _DECISIVE]
        if not others:
            break
        hood = census.site(swimmer.centre, [swimmer]).around(swimmer)
        own = criterion(hood.fit(swimmer), known)
        for kernel in others:
            size = 1.0 if request.radius else swimmer.values["radius"]
            trial = sketched(
                hood, known.applied(kernel.swimmer(radius=size)), [swimmer.centre], known
            )
            ours, theirs = swimmer.measures, trial.swimmer.measures
            changes = {
                n: abs(theirs[n] / ours[n]) - 1 for n in _SHARED if n in theirs and ours.get(n)
            }
            first = _Challenge(kernel, 0.0, changes, theirs["radius"] * census.scaled.length)
            so_far = found.get(kernel, first)
            found[kernel] = replace(so_far, margin=so_far.margin + criterion(trial, known) - own)
    return min(found.values(), key=lambda each: each.margin, default=None)


def _expand_rejected(census: Census, flow: str) -> None:
    places = [each.centre for each in census.rejected if each.reason == UNEXPLAINED]
    for body in census.bodies[:_MAX_SERIES]:
        if any(abs(place - body.centre) < 3 * body.outer_radius for place in places):
            census.expand_if_credible(body.centre, body.outer_radius, flow)


def _by_series(field: VectorField, run: _Run, request: Request) -> Findings:
    """Where no model fits, multipoles around the masked bodies may."""
    census = run.census
    if census.bodies and census.rejected:
        body = census.bodies[0]
        site = census.site(body.centre, extent=body.outer_radius)
        scores = criteria(site, body.centre, 1.5 * body.outer_radius, request.flows)
        (flow, is_turned), *_ = sorted(scores, key=scores.__getitem__)
        hypothesis = replace(run.hypothesis, v_reversed=run.hypothesis.v_reversed != is_turned)
        other = Census(
            request.scaled(field, hypothesis.radius, hypothesis.v_reversed), census.known
        )
        other.rejected = census.rejected
        _expand_rejected(other, flow)
        if other.members:
            return _findings(field, _Run(hypothesis, other), flow, request, None)
    residual = census.residual * census.scaled.speed
    residual = residual.conj() if run.hypothesis.v_reversed else residual
    return Findings(residual, rejected=rejections(field, census, request))


def _findings(
    field: VectorField, run: _Run, flow: str, request: Request, challenge: _Challenge | None
) -> Findings:
    census, doubt, warnings = run.census, {}, []
    if challenge and challenge.margin < STRONG:
        if challenge.kernel.dimension == run.hypothesis.kernel.dimension:
            doubt = challenge.changes
        else:
            warnings = [f"{FLOWS[challenge.kernel]} flow fits nearly as well: give --flow"]
    swimmers = [
        replace(each, warnings=(*each.warnings, *warnings))
        for each in findings_of(census, flow, doubt)
    ]
    return Findings(
        census.residual * census.scaled.speed,
        swimmers,
        rejections(field, census, request),
        run.hypothesis.v_reversed,
        challenge.kernel.name if challenge else "",
        challenge.margin if challenge else np.nan,
    )
