"""The drag of each case, on finer and finer meshes until its error is within the tolerance."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from partiforce.numerics.newton import NotConvergedError
from partiforce.study import Case, Settings, Solution, Status
from partiforce.viscoelastic.cases import HIGH_WI, tolerance_factor
from partiforce.viscoelastic.solver.branch import Branch, Curve, Solved
from partiforce.viscoelastic.solver.fields import sample_field
from partiforce.viscoelastic.solver.refinement import (
    LAYER,
    STRAND,
    MeshSequence,
    has_thin_strand,
    meshes_for,
)

# At high Wi the last strand mesh takes about a minute, which only an error above this is worth.
_WORTH_THE_LAST_MESH = 0.02


def solve(
    chunk: Sequence[Case], settings: Settings, with_fields: bool = False
) -> Iterator[tuple[Case, Solution]]:
    """Yields each case, curve by curve and in rising Wi."""
    ladder = None
    for case in sorted(chunk, key=lambda case: (_curve(case), case)):
        if ladder is None or ladder.curve != _curve(case):
            ladder = Ladder(_curve(case))
        tolerance = settings.tolerance * tolerance_factor(case)
        yield case, ladder.solution(case.wi, tolerance, with_fields)


def _curve(case: Case) -> Curve:
    return Curve(case.re, case.zeta, case.alpha, case.tube_ratio)


class Ladder:
    """One curve on each mesh. A mesh is first used when a case needs it."""

    def __init__(self, curve: Curve) -> None:
        self.curve = curve
        self._branches: dict[tuple[float, float | None], Branch] = {}

    def _branch(self, sequence: MeshSequence, refinement: float) -> Branch:
        mesh = refinement, sequence.core(self.curve, refinement)
        if mesh not in self._branches:
            self._branches[mesh] = Branch(self.curve, *mesh)
        return self._branches[mesh]

    def climb(self, wi: float, tolerance: float) -> list[Solved]:
        """The solutions on three meshes or more, as far as they exist; the finest is last."""
        sequence = meshes_for(self.curve, wi)
        solved: list[Solved] = []
        for refinement in sequence.refinements:
            is_costly = sequence is STRAND and refinement == sequence.refinements[-1]
            if is_costly and not _needs_last_strand_mesh(solved, wi):
                break
            # Meshes differ too much on a thin strand for one to start the next.
            coarser = solved[-1] if solved and not has_thin_strand(self.curve, wi) else None
            with suppress(NotConvergedError):
                solved.append(self._branch(sequence, refinement).solve(wi, coarser))
            if _is_within(tolerance, sequence, solved):
                break
        if sequence is STRAND and not solved:  # a sturdier mesh may yet give a drag, unchecked
            with suppress(NotConvergedError):
                solved.append(self._branch(LAYER, LAYER.refinements[-2]).solve(wi))
        return solved

    def solution(self, wi: float, tolerance: float, with_field: bool = False) -> Solution:
        solved = self.climb(wi, tolerance)
        if not solved:
            reach = max((branch.reach for branch in self._branches.values()), default=0.0)
            return Solution.failed(f"no steady solution was found beyond wi = {reach:.3g}")
        best, error = solved[-1], meshes_for(self.curve, wi).error([each.cd for each in solved])
        status, message = _judge(len(solved), error, tolerance)
        field = sample_field(best.flow, best.state) if with_field else None
        return Solution({"cd": best.cd, "chi": best.chi}, error, status, message, field)


def _is_within(tolerance: float, sequence: MeshSequence, solved: Sequence[Solved]) -> bool:
    return len(solved) > 2 and sequence.error([each.cd for each in solved]) <= tolerance


def _needs_last_strand_mesh(solved: Sequence[Solved], wi: float) -> bool:
    if not solved or solved[-1].refinement != STRAND.refinements[-2]:
        return False  # the mesh before lost the branch, and this one is likely to as well
    return wi <= HIGH_WI or not _is_within(_WORTH_THE_LAST_MESH, STRAND, solved)


def _judge(meshes: int, error: float, tolerance: float) -> tuple[Status, str]:
    if meshes == 1:
        return "unchecked", "only one mesh had a solution"
    if meshes == 2:
        return "unresolved", "only two meshes had a solution, too few to trust the error"
    if error > tolerance:
        return "unresolved", "the last mesh did not reach the tolerance"
    return "ok", ""
