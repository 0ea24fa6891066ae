"""The active study's networks: how each is trained, and whether the shipped ones will do."""

import json
from collections.abc import Mapping
from functools import cache
from typing import Any

from partiforce.errors import InputError
from partiforce.io.weights import shipped_directory
from partiforce.pipeline.plan import Plan
from partiforce.pipeline.recipes import changed_keys

SERVED = "mixed"


def names(plan: Plan) -> list[str]:
    return [name for name, changes in plan.config["active"]["trainings"].items() if changes]


def fields_recipe(plan: Plan, dataset: str) -> dict[str, Any]:
    active = plan.config["active"]
    return {"fields": active["fields"], **active["datasets"][dataset]}


def recipe(plan: Plan, network: str) -> dict[str, Any]:
    """All in the config that decides the network."""
    active = plan.config["active"]
    training = active["network"] | active["trainings"][network]
    return {"training": training, "dataset": fields_recipe(plan, training["dataset"])}


def training_fields(plan: Plan, network: str) -> str:
    return f"{plan.run}/datasets/active/training/{recipe(plan, network)['training']['dataset']}.h5"


def network_files(plan: Plan) -> list[str]:
    """Those that ship."""
    records = (f"{name}_{end}" for name in names(plan) for end in ("losses.csv", "recipe.json"))
    return [f"{SERVED}.safetensors", *records]


@cache
def directory(plan: Plan) -> str:
    """Where the run's networks are."""
    if plan.config["active"].get("retrain"):
        return f"{plan.run}/weights/active"
    shipped = shipped_directory("active")
    for name in names(plan):
        path = shipped / f"{name}_recipe.json"
        was = json.loads(path.read_bytes()) if path.exists() else None
        changed = ", ".join(changed_keys(was, recipe(plan, name))) if was else ""
        if changed or not was:
            fault = f"was trained with other {changed}" if was else "does not exist"
            remedy = "add --config 'active={retrain: true}', or run `weights` and then `promote`"
            raise InputError(f"the shipped network {name} {fault}: {remedy}")
    return str(shipped)


def served_model(plan: Plan, method: str = "cnn") -> list[str]:
    return [f"{directory(plan)}/{SERVED}.safetensors"] if method == "cnn" else []


def conditions(plan: Plan, method: str) -> Mapping[str, Any]:
    return dict(plan.config["active"]["conditions"][method])
