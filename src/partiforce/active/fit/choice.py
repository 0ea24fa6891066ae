"""Which flow a field shows, and which way its v points, by the Bayesian information criterion."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from partiforce.active.findings import Findings
from partiforce.active.fit.advice import rejections
from partiforce.active.fit.census import Census
from partiforce.active.fit.challenge import best_challenger
from partiforce.active.fit.expansion import best_series, expand_rejected
from partiforce.active.fit.inquiry import Inquiry
from partiforce.active.fit.least_squares import cauchy_loss
from partiforce.active.fit.noise import RAYLEIGH_MEDIAN
from partiforce.active.fit.reporting import RunnerUp, findings_of
from partiforce.active.fit.request import Request
from partiforce.active.fit.scaled import FAINTEST
from partiforce.active.fit.selection import REVERSAL
from partiforce.active.fit.survey import Hypothesis, likely_radii, ranked
from partiforce.active.kernels import FLOWS, SPHERE
from partiforce.active.kernels.swimmer import Swimmer
from partiforce.active.vectors import VectorField


@dataclass(frozen=True)
class _Run:
    hypothesis: Hypothesis
    census: Census

    @property
    def is_clean(self) -> bool:
        """Whether most of what was found passed its test, so that no other flow need be tried."""
        passed = sum(bool(each.verdict and each.verdict.passes) for each in self.census.members)
        return 2 * passed > len(self.census.members) + len(self.census.rejected)

    def challenger(self, request: Request) -> tuple[Swimmer, RunnerUp] | None:
        others = [kernel for kernel in request.kernels if kernel is not self.hypothesis.kernel]
        return best_challenger(self.census, others)


def analysed(field: VectorField, request: Request) -> Findings:
    runs: list[_Run] = []
    for hypothesis in _hypotheses(field, request):
        if all(not _is_alike(hypothesis, run.hypothesis) for run in runs):
            runs.append(_run(field, hypothesis, request, is_wary=bool(runs)))
            if runs[-1].is_clean:
                break
    if not runs:
        return Findings(field.velocity * np.nan)
    if not (best := _best(runs)).census.members:
        return _by_series(field, best, request)
    best, runner_up = _confirmed(field, best, request)
    flow = FLOWS[best.hypothesis.kernel]
    expand_rejected(best.census, flow)
    findings = findings_of(best.census, flow, best.hypothesis.v_reversed, runner_up)
    return replace(findings, rejected=rejections(field, best.census, request))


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
    Inquiry(census, hypothesis.kernel).run(is_wary)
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


def _confirmed(field: VectorField, run: _Run, request: Request) -> tuple[_Run, RunnerUp | None]:
    """The run, or that of another flow which suits its swimmers better; and the runner-up."""
    challenger = run.challenger(request)
    if challenger and challenger[1].margin < 0:
        swimmer = challenger[0]
        radius = request.radius or swimmer.values["radius"] * run.census.scaled.length
        other = _run(field, replace(run.hypothesis, kernel=swimmer.kernel, radius=radius), request)
        if other.census.members and (other.is_clean or _best([run, other]) is other):
            run, challenger = other, other.challenger(request)
    return run, challenger[1] if challenger else None


def _by_series(field: VectorField, run: _Run, request: Request) -> Findings:
    """Where no model fits, multipoles around the masked bodies may."""
    census, v_reversed = run.census, run.hypothesis.v_reversed
    if census.bodies and census.rejected:
        body = census.bodies[0]
        site = census.site(body.centre, extent=body.outer_radius)
        flow, is_turned, runner_up = best_series(
            site, body.centre, 1.5 * body.outer_radius, request.flows
        )
        scaled = request.scaled(field, census.scaled.length, v_reversed != is_turned)
        other = Census(scaled, census.known)
        other.rejected = census.rejected.copy()
        expand_rejected(other, flow)
        if other.members:
            findings = findings_of(other, flow, v_reversed != is_turned, runner_up)
            return replace(findings, rejected=rejections(field, other, request))
    residual = census.residual * census.scaled.speed
    residual = residual.conj() if v_reversed else residual
    return Findings(residual, rejected=rejections(field, census, request))
