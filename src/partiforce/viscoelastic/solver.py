"""The drag of each case, on finer and finer meshes until its error is within the tolerance."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress

from partiforce.numerics.newton import NotConvergedError
from partiforce.study import Case, Settings, Solution, Status
from partiforce.viscoelastic.branch import Branch, Curve, Solved
from partiforce.viscoelastic.fields import sample_field

REFINEMENTS = tuple(2 ** (level / 2) for level in range(-1, 5))

# Beyond this Wi an Oldroyd-B case can defeat every mesh, so the two costliest are not tried.
_HARD_WI, _HARD_REFINEMENTS = 5.0, REFINEMENTS[:-2]
# There the drag also converges slowly: finer meshes have moved it by thrice the usual estimate.
_HARD_MARGIN = 3

# From one mesh to the next the error falls about threefold, which leaves half the last change.
_ERROR_PER_CHANGE = 0.75
_FASTEST_FALL = 4
_ITERATION_ERROR = 2e-6


def solve(
    chunk: Sequence[Case], settings: Settings, with_fields: bool = False
) -> Iterator[tuple[Case, Solution]]:
    """Yields each case (re, wi, zeta, alpha, tube_ratio), curve by curve and in rising Wi."""
    ladder = None
    for case in sorted(chunk, key=lambda case: (_curve(case), case)):
        if ladder is None or ladder.curve != _curve(case):
            ladder = Ladder(_curve(case))
        yield case, ladder.solution(case[1], settings.tolerance, with_fields)


def _curve(case: Case) -> Curve:
    re, _, zeta, alpha, tube_ratio = case
    return Curve(re, zeta, alpha, tube_ratio)


def estimate_error(drags: Sequence[float]) -> float:
    """The relative error of the last drag, given those of the coarser meshes before it.

    Two meshes can agree by chance, so the last change counts for no less than a quarter of the
    one before.
    """
    if len(drags) < 2:
        return math.nan
    change = abs(drags[-1] - drags[-2])
    if len(drags) > 2:
        change = max(change, abs(drags[-2] - drags[-3]) / _FASTEST_FALL)
    return max(_ERROR_PER_CHANGE * change / abs(drags[-1]), _ITERATION_ERROR)


class Ladder:
    """One curve on each mesh. A mesh is first used when a case needs it."""

    def __init__(self, curve: Curve) -> None:
        self.curve = curve
        self._branches: dict[float, Branch] = {}

    def _is_hard(self, wi: float) -> bool:
        return self.curve.alpha == 0 and wi > _HARD_WI

    def climb(self, wi: float, tolerance: float) -> list[Solved]:
        """The solutions on three meshes or more, as far as they exist; the finest is last."""
        solved: list[Solved] = []
        for refinement in _HARD_REFINEMENTS if self._is_hard(wi) else REFINEMENTS:
            with suppress(NotConvergedError):
                if refinement not in self._branches:
                    self._branches[refinement] = Branch(self.curve, refinement)
                solved.append(self._branches[refinement].solve(wi))
            if len(solved) > 2 and estimate_error([each.cd for each in solved]) <= tolerance:
                break
        return solved

    def solution(self, wi: float, tolerance: float, with_field: bool = False) -> Solution:
        solved = self.climb(wi, tolerance)
        if not solved:
            reach = max((branch.reach for branch in self._branches.values()), default=0.0)
            return Solution.failed(f"no steady solution was found beyond wi = {reach:.3g}")
        best, error = solved[-1], estimate_error([each.cd for each in solved])
        if self._is_hard(wi):
            error *= _HARD_MARGIN
        status, message = _judge(len(solved), error, tolerance)
        field = sample_field(best.flow, best.state) if with_field else None
        return Solution({"cd": best.cd, "chi": best.chi}, error, status, message, field)


def _judge(meshes: int, error: float, tolerance: float) -> tuple[Status, str]:
    if meshes == 1:
        return "unchecked", "only one mesh had a solution"
    if meshes == 2:
        return "unresolved", "only two meshes had a solution, too few to trust the error"
    if error > tolerance:
        return "unresolved", "the last mesh did not reach the tolerance"
    return "ok", ""
