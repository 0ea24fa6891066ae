"""Finding a suitable OpenFOAM, and running a case's Allrun under it."""

import os
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from partiforce.errors import InputError
from partiforce.openfoam.logs import complaint
from partiforce.openfoam.options import Installation
from partiforce.openfoam.versions import Requirement, Version, version_in

_CONDA_ENVIRONMENT = ".openfoam"  # where scripts/install-openfoam puts it

# The user's words reach these scripts only as arguments, never as code. OpenFOAM's bashrc takes
# any arguments that it sees for settings, and its exit status means nothing.
_ENTER_SITE = """_setup=$1 _modules=("${@:3:$2}") _command=("${@:$2+3}") _here=$PWD
set --
if ((${#_modules[@]})); then
  module load "${_modules[@]}" || exit
  [[ -z $FOAM_BASH ]] || . "$FOAM_BASH"
fi
[[ -z $_setup ]] || . "$_setup"
cd "$_here" && exec "${_command[@]}"
"""
_ACTIVATE_CONDA = """export CONDA_PREFIX=$1 PATH=$1/bin:$PATH
for script in "$1"/etc/conda/activate.d/*.sh; do . "$script"; done
exec "${@:2}"
"""
_PROBE = """command -v blockMesh >/dev/null || exit 0
echo "found blockMesh"
for application; do command -v "$application" >/dev/null && echo "found $application"; done
blockMesh -help
"""


@dataclass(frozen=True)
class Launcher:
    """An OpenFOAM that was found to be suitable."""

    version: Version
    origin: str  # in words
    host: Sequence[str]  # put before a command, it gives that the modules and the set-up
    installation: Installation

    def run_case(self, directory: Path, ranks: int, lock: int) -> bool:
        """Whether the run ended well. It holds the lock too, in case it outlives this process."""
        command = [*self.host, str(directory / "Allrun"), str(ranks), *self.installation.mpirun]
        if self.installation.container:
            command += ["--", *self.installation.container]
        with (directory / "log.Allrun").open("ab") as log:
            done = subprocess.run(
                command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, pass_fds=[lock]
            )
        return done.returncode == 0


def find_launcher(solver: str, needed: Requirement, installation: Installation) -> Launcher:
    """The first OpenFOAM that meets the requirement. The refusal names each one that did not."""
    faults = []
    for origin, host in _candidates(installation):
        probe = [*host, "env", *installation.container, "bash", "-c", _PROBE, "bash"]
        said = subprocess.run(
            [*probe, *needed.applications],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        ).stdout
        lines, version = said.splitlines(), version_in(said)
        lacking = [name for name in needed.applications if f"found {name}" not in lines]
        if "found blockMesh" not in lines:
            if _is_named(installation):
                faults.append(f"there is no OpenFOAM {origin} {_aside(said)}".strip())
        elif version is None:
            faults.append(f"the OpenFOAM {origin} gives no known version {_aside(said)}".strip())
        elif not needed.accepts(version):
            faults.append(f"the OpenFOAM {origin} is {version}")
        elif lacking:
            faults.append(f"the OpenFOAM {origin}, {version}, has no {lacking[0]}")
        else:
            return Launcher(version, origin, host, installation)
    advice = f"say where it is under `{solver}` in config/site.yaml"
    raise InputError(
        f"solver {solver} needs {needed.description}, but "
        f"{', and '.join(faults) or 'no OpenFOAM was found'}: "
        + (advice if _is_named(installation) else f"{needed.how_to_get}, or {advice}")
    )


def _aside(said: str) -> str:
    words = complaint("\n".join(line for line in said.splitlines() if line[:6] != "found "))
    return f"({words})" if words else ""


def _is_named(installation: Installation) -> bool:
    return bool(installation.modules or installation.setup or installation.container)


def _candidates(installation: Installation) -> Iterator[tuple[str, list[str]]]:
    """One that the site names is never replaced by another."""
    if _is_named(installation):
        parts = {
            "modules": " ".join(installation.modules),
            "setup": installation.setup,
            "container": " ".join(installation.container),
        }
        named = " and ".join(f"{key} `{value}`" for key, value in parts.items() if value)
        yield f"from the site's {named}", _enter_site(installation.modules, installation.setup)
        return
    yield "on the PATH", []
    if script := os.environ.get("FOAM_BASH"):  # all that a loaded EasyBuild module sets
        yield "from $FOAM_BASH", ["bash", "-c", _ENTER_SITE, "bash", script, "0"]
    conda = Path(os.environ.get("PARTIFORCE_OPENFOAM", _CONDA_ENVIRONMENT)).absolute()
    if conda.is_dir():
        yield f"in {conda}", ["bash", "-c", _ACTIVATE_CONDA, "bash", str(conda)]


def _enter_site(modules: Sequence[str], setup: str | None) -> list[str]:
    if not modules and not setup:
        return []
    script = Path(setup).expanduser().absolute() if setup else ""
    # A login shell, since that is where `module` is defined.
    return ["bash", "-lc", _ENTER_SITE, "bash", str(script), str(len(modules)), *modules]
