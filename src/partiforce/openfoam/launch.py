"""Finding OpenFOAM, and running a case's Allrun under it."""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

from partiforce.errors import InputError
from partiforce.openfoam.options import FoamOptions

_CONDA_ENVIRONMENT = ".openfoam"  # where scripts/install-openfoam puts it

# The user's words reach these scripts only as arguments, never as code.
_LOAD_MODULES = 'module load "${@:2:$1}" && exec "${@:$1+2}"'
_ACTIVATE = """export CONDA_PREFIX=$1 PATH=$1/bin:$PATH
for script in "$1"/etc/conda/activate.d/*.sh; do . "$script"; done
exec "${@:2}"
"""
_HOW_TO_GET = {
    "rheoFoam": "build rheoTool (github.com/fppimenta/rheoTool) on OpenFOAM 9 of openfoam.org",
}
_HOW_TO_GET_OPENFOAM = "install it with scripts/install-openfoam"


def find_prefix(application: str, options: FoamOptions) -> list[str]:
    """What to put before a command so that it finds the application."""
    own = list(options.container)
    if options.modules:
        modules = [str(len(options.modules)), *options.modules]
        own += ["bash", "-lc", _LOAD_MODULES, "bash", *modules]
    conda = Path(os.environ.get("PARTIFORCE_OPENFOAM", _CONDA_ENVIRONMENT)).absolute()
    # A module or a container that was asked for is never replaced by another OpenFOAM.
    for prefix in [own] if own else [[], ["bash", "-c", _ACTIVATE, "bash", str(conda)]]:
        probe = [*prefix, "bash", "-c", 'command -v "$0"', application]
        answer = subprocess.run(probe, capture_output=True, text=True, stdin=subprocess.DEVNULL)
        if answer.returncode == 0:
            return prefix
    if own:
        said = " ".join(answer.stderr.split())
        raise InputError(f"the site's modules and container give no {application}. {said}".strip())
    raise InputError(
        f"{application} was not found: {_HOW_TO_GET.get(application, _HOW_TO_GET_OPENFOAM)}, "
        "or put yours on the PATH, or name its module in config/site.yaml"
    )


def run_case(directory: Path, prefix: Sequence[str], options: FoamOptions, lock: int) -> bool:
    """Whether the run ended well. It holds the lock too, in case it outlives this process."""
    command = [*prefix, str(directory / "Allrun"), str(options.ranks), *options.mpirun]
    with (directory / "log.Allrun").open("ab") as log:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, pass_fds=[lock]
        )
    return done.returncode == 0


def has_diverged(directory: Path) -> bool:
    """Whether the floating-point trap, rather than a kill, ended the last run."""
    log = last_log(directory)
    return log.exists() and b"sigFpe::sigHandler" in log.read_bytes()[-20_000:]


def last_log(directory: Path) -> Path:
    """The log of the step that ran last."""
    steps = [path for path in directory.rglob("log.*") if path.name != "log.Allrun"]
    return max(steps, key=lambda path: path.stat().st_mtime_ns, default=directory / "log.Allrun")
