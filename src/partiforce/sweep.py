"""Solving many cases: each distinct one once, in chunks, over the cores, through the store."""

import os
import sys
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from partiforce.errors import InputError
from partiforce.io.files import check_directory
from partiforce.numerics.field import Field
from partiforce.numerics.workers import WorkerDiedError, Workers, max_workers
from partiforce.store import Store
from partiforce.study import RECORD_COLUMNS, Case, Solution

if TYPE_CHECKING:  # every worker loads this module, and has no use for pandas or tqdm
    import pandas as pd

# For each case to be solved, the cases whose fields are to be saved from it, and where.
_FieldPaths = Mapping[Case, Mapping[Case, Path]]


def sweep(
    cases: Sequence[Sequence[float]],
    store: Store,
    *,
    jobs: int | None = None,
    fields: Path | None = None,
    retry: bool = True,
) -> "pd.DataFrame":
    """Solves what the store lacks, and returns the result columns, a row for each case.

    With `fields`, each flow is also saved in that directory, and a `field` column names it.
    Without `retry`, a stored `failed` row stands.
    """
    if jobs is not None and jobs < 1:
        raise InputError(f"jobs is {jobs}, and must be at least 1")
    study = store.study
    named = [study.case(case) for case in cases]
    saved = {case: _field_path(fields, store, case) for case in named} if fields else {}
    unsaved: dict[Case, dict[Case, Path]] = {}
    for case, path in saved.items():
        if not (path.exists() and path.with_suffix(".vtu").exists()):
            unsaved.setdefault(study.symmetry.canonical(case)[0], {})[case] = path

    is_done = store.is_solved if retry else store.get
    pending = [case for case in study.distinct(named) if case in unsaved or not is_done(case)]
    if pending:
        for directory in filter(None, (store.root / study.name, fields)):
            check_directory(directory)
        if study.backend.preflight:
            print(study.backend.preflight(pending), file=sys.stderr)
        chunks = list(study.group(pending, study.chunk_columns).values())
        jobs = min(jobs or max_workers(study.needs.cores, study.needs.megabytes), len(chunks))
        try:
            _solve_chunks(chunks, store, unsaved, jobs)
        except KeyboardInterrupt as stop:
            kept = (tabulate(named, store)["status"] != "failed").sum()
            stop.add_note(
                f"{kept} of {len(named)} rows are solved and kept in {store.root}, "
                "and the same command goes on from there"
            )
            raise

    results = tabulate(named, store)
    if fields:
        results["field"] = [str(saved[case]) if saved[case].exists() else "" for case in named]
    return results


def tabulate(cases: Sequence[Case], store: Store) -> "pd.DataFrame":
    """The result columns of the cases, as the store holds them."""
    import pandas as pd

    study = store.study
    canonical = [study.symmetry.canonical(case) for case in cases]
    solutions = {case: store.get(case) for case in {case for case, _ in canonical}}
    rows = []
    for case, is_mirrored in canonical:
        solution = solutions[case] or Solution.failed("the case has not been solved")
        values = {
            name: 0.0 - value if is_mirrored and name in study.symmetry.odd_outputs else value
            for name, value in study.completed(case, solution.values).items()
        }
        record = {"error": solution.error, "status": solution.status, "message": solution.message}
        rows.append({**values, **record, **study.record(case, store.settings)})
    table = pd.DataFrame(rows, columns=[*study.outputs, *RECORD_COLUMNS])
    return table.assign(solver_version=study.solver_version)


def _field_path(directory: Path, store: Store, case: Case) -> Path:
    return directory / f"{store.study.label(case)}-{store.settings.solver}-{store.tag}.h5"


def _solve_chunks(chunks: list[list[Case]], store: Store, unsaved: _FieldPaths, jobs: int) -> None:
    from tqdm import tqdm

    def run(chunk: list[Case]) -> int:
        paths = {case: unsaved[case] for case in chunk if case in unsaved}
        try:
            workers.run(partial(_solve_chunk, chunk, store, paths, os.getpid()))
        except (WorkerDiedError, _SolverError) as error:
            if len(chunk) == 1:
                _keep(store, chunk[0], Solution.failed(str(error)))
            else:  # one at a time, to find the case at fault
                for case in chunk:
                    if case in paths or not store.is_solved(case):
                        run([case])
        return len(chunk)

    total = sum(map(len, chunks))
    threads = ThreadPoolExecutor(jobs)
    with Workers(jobs) as workers, tqdm(total=total, desc=store.study.name, unit="case") as bar:
        try:
            longest_first = sorted(chunks, key=len, reverse=True)
            for done in as_completed([threads.submit(run, chunk) for chunk in longest_first]):
                bar.update(done.result())
        finally:
            threads.shutdown(wait=False, cancel_futures=True)


class _SolverError(RuntimeError):
    """The solver raised an error that it should have made a `failed` row of."""


def _solve_chunk(chunk: list[Case], store: Store, paths: _FieldPaths, parent: int) -> None:
    try:
        for values, solution in store.study.solve(chunk, store.settings, bool(paths)):
            case = store.study.case(values)
            _keep(store, case, solution)
            if solution.field is not None:
                _save_fields(solution.field, paths.get(case, {}), store)
            if os.getppid() != parent:  # the sweep was killed
                return
    except (OSError, ImportError, InputError):  # the machine's fault, not the case's
        raise
    except Exception as error:
        raise _SolverError(f"{type(error).__name__}: {error}") from error


def _keep(store: Store, case: Case, solution: Solution) -> None:
    # A case that is solved again, for its field, keeps the row it had.
    if not store.is_solved(case):
        store.put(case, solution)


def _save_fields(field: Field, paths: Mapping[Case, Path], store: Store) -> None:
    from partiforce import field_files

    study = store.study
    for case, path in paths.items():
        seen = field.mirrored() if study.symmetry.canonical(case)[1] else field
        field_files.write_vtk(path.with_suffix(".vtu"), seen)
        field_files.write_hdf5(
            path, seen, {"study": study.name, **case.inputs, **study.how(store.settings)}
        )
