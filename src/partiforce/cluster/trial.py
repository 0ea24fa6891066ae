"""The tiny cases that show a solver to work, as they are solved inside a job."""

import os
import socket
import subprocess
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict

from partiforce.datasets.site_file import SITE_FILE
from partiforce.datasets.solvers import foam_solver, site_options, solver_of, study_with
from partiforce.errors import InputError
from partiforce.openfoam.launch import Launcher
from partiforce.study import Study

FINENESS = 0.5
_TOLERANCE = 0.02  # the embedded solvers meet it on their coarsest meshes


@dataclass(frozen=True)
class _KnownDrag:
    case: tuple[float, ...]
    cd: float  # from the embedded solver, to 0.05%
    allowed: float  # a little more than OpenFOAM's error at this fineness


_KNOWN = {
    "viscoelastic": _KnownDrag((1, 1, 0.5, 0.2), cd=25.93, allowed=0.02),
    "spheroid": _KnownDrag((10, 0.5, 0, 0), cd=4.874, allowed=0.06),  # in the paper's box
}


class Outcome(TypedDict):
    findings: dict[str, str]
    fault: str | None


def studies_of(solver: str) -> list[str]:
    return [study for study in _KNOWN if solver_of(study, solver) == solver]


def run(solver: str, ranks: int, scratch: str) -> Outcome:
    outcome = Outcome(findings={}, fault=None)
    try:
        for topic, finding in _findings(solver, ranks, scratch):
            outcome["findings"][topic] = finding
    except (InputError, OSError) as error:
        outcome["fault"] = str(error)
    return outcome


def _findings(solver: str, ranks: int, scratch: str) -> Iterator[tuple[str, str]]:
    host = socket.gethostname()
    if job := os.environ.get("SLURM_JOB_ID"):
        account = os.environ.get("SLURM_JOB_ACCOUNT") or "none"
        partition = os.environ.get("SLURM_JOB_PARTITION")
        yield f"{solver} job", f"{job} on {host}, partition {partition}, account {account}"
    if not Path(scratch).exists():
        raise InputError(f"{host} cannot see {scratch}: set a shared `scratch` in {SITE_FILE}")
    options = site_options(fineness=FINENESS, estimate=False, ranks=ranks, scratch=scratch)
    studies = studies_of(solver)
    if solver != "embedded" and ranks > 1:
        yield f"{solver} MPI", _describe_mpi(foam_solver(studies[0], solver, options).launcher)
    for study in studies:
        yield f"{solver} {study}", _compare_drag(study_with(study, solver, options))


def _describe_mpi(launcher: Launcher) -> str:
    program = launcher.installation.mpirun[0]
    asked = subprocess.run(
        [*launcher.host, "env", program, "--version"], capture_output=True, text=True
    )
    if asked.returncode == 127:
        raise InputError(
            f"there is no {program} outside any container: load its module, or set `mpirun`, in "
            f"{SITE_FILE}; or give --ranks 1 to do without MPI"
        )
    return f"{program}: {textwrap.shorten(' '.join(asked.stdout.splitlines()[:2]), 60)}"


def _compare_drag(study: Study) -> str:
    known = _KNOWN[study.name]
    settings = study.settings("paper" if "paper" in study.domains else None, _TOLERANCE)
    ((_, solution),) = study.solve([study.case(known.case)], settings, False)
    if solution.status == "failed":
        raise InputError(solution.message + _advice(solution.message))
    cd = solution.values["cd"]
    difference = cd / known.cd - 1
    finding = f"cd {cd:.4g}, {difference:+.1%} from the known {known.cd:g}"
    if not abs(difference) <= known.allowed:
        raise InputError(
            f"the {study.name} case gave {finding}, and only {known.allowed:.0%} is allowed: "
            "do not use this installation"
        )
    ranks = study.needs.cores
    return f"{finding}{f', on {ranks} ranks' if ranks > 1 else ''}"


def _advice(message: str) -> str:
    if "parallel on 1 processor" in message:
        return f". The launcher is not of OpenFOAM's own MPI: set `mpirun` in {SITE_FILE}"
    if "dummy Pstream" in message:
        return ". This OpenFOAM has no MPI: load one that has, or give --ranks 1"
    return ""
