"""The Stokes study, as the shared sweep code sees it."""

from collections.abc import Iterator, Sequence

from partiforce.spheroid.stokes.flows import ENTRIES
from partiforce.study import Case, Column, Needs, Settings, Solution, Study, Tolerance


def _solve(chunk: Sequence[Case], settings: Settings, _: bool) -> Iterator[tuple[Case, Solution]]:
    from partiforce.spheroid.stokes.solver import solve  # only the workers load SciPy

    return ((case, solve(**case.inputs, tolerance=settings.tolerance)) for case in chunk)


STUDY = Study(
    name="stokes",
    columns=(Column("gap", 1e-5, 1e6), Column("alpha_v", 0, 90), Column("aspect_ratio", 0.05, 20)),
    outputs=tuple(ENTRIES),
    domains=("half_space",),
    solve=_solve,
    solver_version=1,
    chunk_columns=("alpha_v", "aspect_ratio"),
    job_columns=(),  # a case takes less time than a job takes to start
    tolerance=Tolerance(1e-4),
    needs=Needs(megabytes=1000, seconds=lambda case: 0.1 + 0.02 / case.gap**0.5),
)
