"""OpenFOAM as a study's solver: each case on three meshes, each started from the case before."""

import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from partiforce.errors import InputError
from partiforce.numerics.arrays import Array
from partiforce.openfoam import directories, logs
from partiforce.openfoam.estimate import COARSENING
from partiforce.openfoam.histories import HistoryError
from partiforce.openfoam.launch import Launcher, find_launcher
from partiforce.openfoam.options import FoamOptions, Installation
from partiforce.openfoam.recipe import Cost, Recipe
from partiforce.study import Backend, Case, Needs, Settings, Solution, Study, Tolerance

_MAX_DRIFT = 0.05  # of the drag. A run that ends moving more has not converged.
_DEFAULT_TOLERANCE = 0.02
_PYTHON_MEGABYTES, _RANK_MEGABYTES = 300, 150  # besides the mesh; 130 and 105 were used


@dataclass(frozen=True)
class FoamSolver:
    name: str
    recipe: Recipe
    options: FoamOptions

    @cached_property
    def study(self) -> Study:
        options = self.options
        variant = {
            "fineness": float(options.fineness),
            "estimate": options.estimate,
            "transient": options.transient,
            "templates": directories.template_digest(self._layers),
        }
        return replace(
            self.recipe.study,
            solve=self.solve,
            tolerance=Tolerance(_DEFAULT_TOLERANCE),
            needs=Needs(
                megabytes=round(
                    _PYTHON_MEGABYTES
                    + _RANK_MEGABYTES * options.ranks
                    + self.recipe.megabytes(options.fineness)
                ),
                seconds=lambda case: sum(cost.seconds for cost in self.costs([case])),
                cores=options.ranks,
            ),
            backend=Backend(self.name, variant, self.preflight),
        )

    @property
    def _layers(self) -> list[Path]:
        return directories.template_layers(self.options.templates, self.recipe.layers)

    @property
    def _finenesses(self) -> list[float]:
        meshes = 3 if self.options.estimate else 1
        return [self.options.fineness / COARSENING**step for step in range(meshes)]

    def directory(self, case: Case, fineness: float) -> Path:
        study, kind = self.study, "transient" if self.options.transient else "steady"
        templates = study.backend.variant["templates"]
        family = f"{study.name}-{self.name}{study.solver_version}-{kind}-{templates}"
        root = Path(self.options.scratch).expanduser().absolute()
        if re.search(r"[\s\"']", str(root)):
            raise InputError(f"OpenFOAM cannot run in {root}: set a scratch path with no spaces")
        return root / family / f"{study.label(case)}-fineness_{fineness:.6g}"

    def costs(self, cases: Sequence[Case]) -> list[Cost]:
        return [self.recipe.cost(case, fineness) for case in cases for fineness in self._finenesses]

    def forecast(self, cases: Sequence[Case]) -> str:
        """What these cases will cost, and why some may fail."""
        costs = self.costs(cases)
        text = (
            f"{self.name}: {len(cases)} {self.study.name} cases need roughly "
            f"{sum(cost.seconds for cost in costs) / 3600:.3g} core-hours, and "
            f"{sum(cost.megabytes for cost in costs) / 1000:.3g} GB of disk if they are kept whole."
        )
        doubts = [doubt for doubt in map(self.recipe.doubt, cases) if doubt]
        return f"{text} Expect {len(doubts)} of them to fail: {doubts[0]}." if doubts else text

    def preflight(self, cases: Sequence[Case]) -> str:
        needed = (self.directory(case, fineness) for case in cases for fineness in self._finenesses)
        if not all(map(directories.is_finished, needed)):
            return f"{self.forecast(cases)} They will run on {self.launcher.version}."
        return self.forecast(cases)

    def write(self, case: Case) -> None:
        for fineness in self._finenesses:
            setup = self.recipe.setup(case, fineness)
            directories.write_case(self.directory(case, fineness), self._layers, setup)

    def solve(
        self, chunk: Sequence[Case], settings: Settings, with_fields: bool
    ) -> Iterator[tuple[Case, Solution]]:
        neighbours: dict[float, Path] = {}
        with self._locked(chunk[0]) as lock:
            for case in sorted(chunk):
                main = self.directory(case, self._finenesses[0])
                if (
                    with_fields
                    and directories.is_finished(main)
                    and not directories.latest_time(main)
                ):
                    shutil.rmtree(main)  # trimmed, so its flow must be solved again
                self.write(case)
                for fineness in self._finenesses:
                    directory = self.directory(case, fineness)
                    if not self._run(case, directory, neighbours.get(fineness), lock):
                        break
                    self._trim(neighbours.get(fineness))
                    neighbours[fineness] = directory
                solution = self.collect(case, settings)
                if with_fields and solution.status != "failed":
                    solution = replace(solution, field=self.recipe.field(case, main))
                yield case, solution
            for directory in neighbours.values():
                self._trim(directory)

    def _run(self, case: Case, directory: Path, neighbour: Path | None, lock: int) -> bool:
        if directories.is_finished(directory):
            return True
        if neighbour:
            directories.warm_start(directory, neighbour)
            if self.launcher.run_case(directory, self.options.ranks, lock):
                return True
            if not logs.has_diverged(directory):
                return False
            shutil.rmtree(directory)  # the neighbour may be to blame, so try without it
            self.write(case)
        return self.launcher.run_case(directory, self.options.ranks, lock)

    @cached_property
    def launcher(self) -> Launcher:
        """Refuses an OpenFOAM that cannot run these cases."""
        installation = self.options.installations.get(self.name, Installation())
        return find_launcher(self.name, self.recipe.requirement, installation)

    def _trim(self, directory: Path | None) -> None:
        if directory and not self.options.keep:
            directories.trim(directory)

    @contextmanager
    def _locked(self, case: Case) -> Iterator[int]:
        """Two datasets, or two commands, can want one chunk at once. The second waits."""
        import fcntl  # not on Windows, where the embedded solvers must still load

        family = self.directory(case, 1).parent
        family.mkdir(parents=True, exist_ok=True)
        with (family / f".{self.study.label(case, self.study.chunk_columns)}.lock").open(
            "w"
        ) as file:
            try:
                fcntl.flock(file, fcntl.LOCK_EX)
            except OSError as error:  # as on Lustre without its flock option
                raise InputError(
                    f"cannot lock files in {family.parent} ({error.strerror}): set another scratch"
                ) from error
            yield file.fileno()

    def collect(self, case: Case, settings: Settings) -> Solution:
        """The case's row, from whatever its directories hold."""
        readings: list[tuple[Array, Array]] = []
        for fineness in self._finenesses:
            directory = self.directory(case, fineness)
            try:
                if not directories.is_finished(directory):
                    raise HistoryError(logs.why_unfinished(directory))
                values, drift = self.recipe.read(case, directory)
                if not drift[0] < _MAX_DRIFT * abs(values).max():
                    raise HistoryError("the forces did not settle")
            except HistoryError as error:
                problem = f"{error}; see {logs.last_log(directory)}"
                # A coarser run that was merely stopped fails the row, so that it is resumed.
                was_stopped = (directory / "log.Allrun").exists() and not (
                    directories.is_finished(directory) or logs.has_diverged(directory)
                )
                if not readings or was_stopped:
                    return Solution.failed(problem)
                unchecked = self.recipe.judge(case, readings[0][0], None, settings.tolerance)
                return replace(unchecked, message=f"on a coarser mesh {problem}")
            readings.append((values, drift))
        by_mesh, drifts = zip(*readings, strict=True)
        errors = self.recipe.weights.error(*by_mesh) + drifts[0] if self.options.estimate else None
        return self.recipe.judge(case, by_mesh[0], errors, settings.tolerance)
