"""The closures: how each is fitted, and whether the shipped weights will do.

Here a closure goes by the stem of its weights' file, as the rules' wildcard has it.
"""

from functools import cache
from pathlib import Path
from typing import Any

from partiforce.closures.calling import Closure
from partiforce.datasets.shipped import SHIPPED, checksum, shipped_checksum
from partiforce.errors import InputError
from partiforce.io.weights import shipped_directory
from partiforce.pipeline.plan import Plan
from partiforce.pipeline.recipes import changed_keys
from partiforce.registry import REGISTRY, find_closure

_REMAKE = "run the workflow's `weights` and then `promote`, or undo the change"


def by_stem(study: str, stem: str) -> Closure:
    closures = (find_closure(study, name) for name in REGISTRY[study].closures)
    stems = {Path(closure.weights_name).stem: closure for closure in closures}
    if stem not in stems:
        raise InputError(f"{study} has no closure {stem}.npz; it has {', '.join(stems)}")
    return stems[stem]


def recipe(plan: Plan, study: str, stem: str) -> dict[str, Any]:
    name = by_stem(study, stem).name
    if name not in plan.samples.fits.get(study, {}):
        raise InputError(f"{SHIPPED / 'closures.yaml'} has no recipe at fits.{study}.{name}")
    return plan.samples.fits[study][name]


def weights_files(plan: Plan) -> list[str]:
    return [
        f"{study}/{find_closure(study, name).weights_name}"
        for study, fits in plan.samples.fits.items()
        for name in fits
    ]


@cache
def directory(plan: Plan, study: str) -> str:
    """Of the study's shipped weights, provided that the recipes and tables would give them."""
    for name, now in plan.samples.fits.get(study, {}).items():
        closure = find_closure(study, name)
        if changed := _changes(plan, closure, now):
            fault = f"was fitted with other {', '.join(changed)}"
            raise InputError(f"the shipped closure {closure.label} {fault}: {_REMAKE}")
    return str(shipped_directory(study))


def _changes(plan: Plan, closure: Closure, now: dict[str, Any]) -> list[str]:
    was = closure.weights()
    changed = [*changed_keys(was.recipe, now), *["form or range"] * (was.scope != closure.scope)]
    return changed or [
        f"rows of {name}"
        for name in now["datasets"]
        if _shipped_checksum(plan, name) != was.training.get(name, "")
    ]


@cache
def _shipped_checksum(plan: Plan, name: str) -> str | None:
    # Where a solver is named, the config describes the run's own table, not the shipped one.
    if name in plan.shipped and not plan.solver_for(name):
        return shipped_checksum(plan.shipped[name], SHIPPED)
    path = SHIPPED / f"{name}.csv"
    return checksum(path) if path.exists() else None
