"""Loads on the spheroid, on ever finer meshes until their estimated errors are in tolerance."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from partiforce.numerics.arrays import Array
from partiforce.spheroid.geometry import DOMAINS, Body, Box
from partiforce.spheroid.solver.branch import Branch
from partiforce.spheroid.solver.mesh import MeshError, make_mesh
from partiforce.spheroid.solver.sampling import sample
from partiforce.spheroid.tolerance import judge
from partiforce.study import Case, Settings, Solution

# The first serves only to estimate the error of the second. The last needs up to 4.3 GB.
FINENESSES = (1.0, 1.4, 2.0)
ORDER = 3
_CONVERGENCE_RATE = 3  # cautious: the loads converge at up to twice the order
_SHARE_OF_LOWER_ORDER_ERROR = 0.05


def solve(
    chunk: Sequence[Case], settings: Settings, with_fields: bool = False
) -> Iterator[tuple[Case, Solution]]:
    """Yields each case as soon as it is in tolerance, and the rest last. All share one body."""
    body, box = Body.of(chunk[0]), DOMAINS[settings.domain]
    pending = {case: Solution.failed("no steady flow was found") for case in sorted(chunk)}
    coarser: dict[Case, tuple[float, Array]] = {}
    for fineness in FINENESSES:
        level = None  # frees the last mesh's matrices before the next are built
        try:
            level = Level(body, box, fineness, with_lower_order=fineness != FINENESSES[0])
        except MeshError:
            continue
        for case in list(pending):
            re_s = case.re_s
            values, lower_order = level.coefficients(re_s)
            if values is None:
                continue
            errors = None
            if case in coarser:
                errors = _estimate(values, fineness, *coarser[case], lower_order)
            coarser[case] = fineness, values
            solution = judge(case, values, errors, settings.tolerance)
            if with_fields:
                solution = replace(solution, field=sample(level.branch.flow, body, re_s))
            pending[case] = solution
            if solution.status == "ok":
                yield case, pending.pop(case)
        if not pending:
            return
    yield from pending.items()


class Level:
    """One mesh, solved with cubic elements, and with quadratic ones to compare and start from."""

    def __init__(self, body: Body, box: Box, fineness: float, *, with_lower_order: bool) -> None:
        mesh = make_mesh(body, box, fineness)
        self.branch = Branch(mesh, body, box, ORDER)
        self._lower = Branch(mesh, body, box, ORDER - 1) if with_lower_order else None

    def coefficients(self, re_s: float) -> tuple[Array | None, Array | None]:
        """In both orders; None where that order has no solution."""
        lower = self._lower.coefficients(re_s) if self._lower else None
        hint = self._lower.flow if self._lower and lower is not None else None
        return self.branch.coefficients(re_s, hint), lower


def _estimate(
    values: Array, fineness: float, coarse_fineness: float, coarse: Array, lower_order: Array | None
) -> Array:
    """Richardson's estimate. Two meshes can agree by luck, so the lower order sets a floor."""
    errors: Array = abs(values - coarse) / ((fineness / coarse_fineness) ** _CONVERGENCE_RATE - 1)
    if lower_order is None:
        return errors
    return np.maximum(errors, _SHARE_OF_LOWER_ORDER_ERROR * abs(values - lower_order))
