"""Choosing a study's solver."""

from typing import TYPE_CHECKING, Any

from partiforce.errors import InputError
from partiforce.openfoam.options import FoamOptions, Installation
from partiforce.registry import REGISTRY, SOLVERS, find_foam_recipe, find_study
from partiforce.study import Study

if TYPE_CHECKING:  # the embedded solvers start sooner without OpenFOAM's modules
    from partiforce.openfoam.solver import FoamSolver


def solver_of(study: str, solver: str) -> str:
    """The solver that serves the study when the user names this one."""
    served = {"embedded": "embedded", **REGISTRY[study].solvers}
    if solver not in served:
        raise InputError(f"solver {solver!r} is not one of {', '.join(served)}")
    return served[solver]


def site_options(**settings: Any) -> FoamOptions:
    """The settings, over those of the site's file where there is one."""
    from partiforce.datasets.site_file import read_site

    site = read_site()
    given = site.model_dump(include={"scratch"}, exclude_none=True) | settings
    return FoamOptions(
        installations={name: Installation(**site.software(name)) for name in SOLVERS[1:]},
        **{key: value for key, value in given.items() if key in FoamOptions.__annotations__},
    )


def foam_solver(study: str, solver: str, options: FoamOptions) -> "FoamSolver":
    from partiforce.openfoam.solver import FoamSolver

    solver = solver_of(study, solver)
    return FoamSolver(solver, find_foam_recipe(study)(solver, options), options)


def study_with(study: str, solver: str, options: FoamOptions | None = None) -> Study:
    if solver_of(study, solver) == "embedded":
        return find_study(study)
    return foam_solver(study, solver, options or site_options()).study
