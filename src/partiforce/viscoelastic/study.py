"""The viscoelastic study, as the shared sweep code sees it."""

from collections.abc import Iterator, Sequence

from partiforce.study import Case, Needs, Settings, Solution, Study, Tolerance
from partiforce.viscoelastic import cases


def _solve(
    chunk: Sequence[Case], settings: Settings, with_fields: bool
) -> Iterator[tuple[Case, Solution]]:
    from partiforce.viscoelastic.solver import solve  # only the workers load SciPy

    return solve(chunk, settings, with_fields)


STUDY = Study(
    name="viscoelastic",
    columns=cases.COLUMNS,
    vocabulary=cases.VOCABULARY,
    outputs=("cd", "chi"),
    domains=("infinite",),  # an unbounded fluid, or an endless tube
    solve=_solve,
    solver_version=2,
    tolerance=Tolerance(factor=cases.tolerance_factor),
    chunk_columns=("re", "zeta", "alpha", "tube_ratio"),
    # A curve takes only seconds, too little for a job of its own.
    job_columns=("re", "alpha", "tube_ratio"),
    needs=Needs(megabytes=2600),  # if a case tries every mesh
)
