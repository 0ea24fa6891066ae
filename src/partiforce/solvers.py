"""Choosing a study's solver."""

from importlib import import_module

from partiforce import SOLVERS
from partiforce.errors import InputError
from partiforce.openfoam.options import Options, site_options
from partiforce.openfoam.solver import FoamSolver
from partiforce.study import Study, find_study


def solver_of(study: str, solver: str) -> str:
    """rheoTool is for viscoelastic fluids; the other study takes it to mean OpenFOAM."""
    if solver not in SOLVERS:
        raise InputError(f"solver {solver!r} is not one of {', '.join(SOLVERS)}")
    return "openfoam" if solver == "rheotool" and study != "viscoelastic" else solver


def foam_solver(study: str, solver: str, options: Options) -> FoamSolver:
    solver = solver_of(study, solver)
    recipe = import_module(f"partiforce.{study}.openfoam").recipe(solver, options)
    return FoamSolver(solver, recipe, options)


def study_with(study: str, solver: str, options: Options | None = None) -> Study:
    if solver_of(study, solver) == "embedded":
        return find_study(study)
    return foam_solver(study, solver, options or site_options()).study
