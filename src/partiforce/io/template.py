"""Copying the workflow out of the package."""

import shutil
from pathlib import Path

from partiforce.errors import InputError

_PARTS = (
    *("Snakefile", "workflow", "config", "resources", "slurm", "openfoam_cases"),
    *("envs/openfoam.yaml", "scripts/install-openfoam"),
)


def workflow_root() -> Path:
    package = Path(__file__).parents[1]
    in_wheel = package / "_workflow"
    return in_wheel if in_wheel.exists() else package.parents[1]  # an editable install


def write_workflow(directory: Path) -> None:
    """Writes the workflow, its config and the shipped datasets. It overwrites nothing."""
    source = workflow_root()
    taken = [part for part in _PARTS if (directory / part).exists()]
    if taken:
        raise InputError(f"{directory} already holds {', '.join(taken)}; choose another directory")
    for part in _PARTS:
        (directory / part).parent.mkdir(parents=True, exist_ok=True)
        if (source / part).is_dir():
            shutil.copytree(
                source / part, directory / part, ignore=shutil.ignore_patterns("__pycache__")
            )
        else:
            shutil.copy(source / part, directory / part)
