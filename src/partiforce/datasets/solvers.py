"""Choosing a study's solver."""

from typing import Any

from partiforce.errors import InputError
from partiforce.io.site_file import SITE_FILE, read_site
from partiforce.openfoam.options import FoamOptions
from partiforce.openfoam.solver import FoamSolver
from partiforce.registry import REGISTRY, find_foam_recipe, find_study
from partiforce.study import Study


def solver_of(study: str, solver: str) -> str:
    """The solver that serves the study when the user names this one."""
    served = {"embedded": "embedded", **REGISTRY[study].solvers}
    if solver not in served:
        raise InputError(f"solver {solver!r} is not one of {', '.join(served)}")
    return served[solver]


def site_options(**settings: Any) -> FoamOptions:
    """The settings, over those of the site's file where there is one."""
    site = read_site(SITE_FILE) if SITE_FILE.exists() else {}
    return FoamOptions(
        **{k: v for k, v in (site | settings).items() if k in FoamOptions.__annotations__}
    )


def foam_solver(study: str, solver: str, options: FoamOptions) -> FoamSolver:
    solver = solver_of(study, solver)
    return FoamSolver(solver, find_foam_recipe(study)(solver, options), options)


def study_with(study: str, solver: str, options: FoamOptions | None = None) -> Study:
    if solver_of(study, solver) == "embedded":
        return find_study(study)
    return foam_solver(study, solver, options or site_options()).study
