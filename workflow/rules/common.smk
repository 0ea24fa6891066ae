# A run is a config and the directory it writes to. Every rule serves both, through {run}.
import os
import sys
from functools import cache, wraps
from pathlib import Path

import yaml

from partiforce.registry import SOLVERS
from partiforce.registry import STUDIES
from partiforce.io.site_file import checked
from partiforce.pipeline.config import code_digest
from partiforce.pipeline.config import overlaid
from partiforce.io.site_file import read_site
from partiforce.datasets.shipped import SHIPPED
from partiforce.datasets.shipped import shipped_path
from partiforce.errors import InputError
from partiforce.reporting.exhibits import Exhibit
from partiforce.reporting.exhibits import figure
from partiforce.reporting.exhibits import table
from partiforce.io.site_file import SITE_FILE
from partiforce.pipeline.plan import Plan
from partiforce.pipeline.plan import crosscheck_name
from partiforce.io.weights import shipped_directory

# Snakemake gives the shell Python's path unquoted, so one with a space must go by the PATH.
if " " in sys.executable:
    os.environ.update(PATH=os.pathsep.join([os.path.dirname(sys.executable), *os.get_exec_path()]))
    sys.executable = os.path.basename(sys.executable)


def planning(function):
    """Works each answer out once, and shows a user's mistake without a traceback."""

    @cache
    @wraps(function)
    def guarded(*arguments):
        try:
            return function(*arguments)
        except InputError as error:
            raise WorkflowError(str(error)) from None

    return guarded


@planning
def read_plans():
    schema = Path("workflow/schemas/config.schema.yaml")
    changes = yaml.safe_load(Path("config/demo.yaml").read_bytes())
    demo = {"solver": "embedded", **overlaid(config, changes)}
    plans = {"results": Plan(checked(config, schema)), "results/demo": Plan(checked(demo, schema))}
    for plan in plans.values():
        plan.names()  # checks every case
    return plans, read_site(SITE_FILE)


PLANS, SITE = read_plans()
# For every rule that a cluster runs.
QUEUE = {f"slurm_{key}": SITE[key] for key in ("account", "partition") if key in SITE}
# Each study lists its figures and tables by name, the files that `weights` makes for it, and the
# results that a user's own table must have.
EXHIBITS, WEIGHTS, REQUIRED_RESULTS = {}, {}, {}


wildcard_constraints:
    run="|".join(PLANS),
    solver="|".join(SOLVERS),
    study="|".join(STUDIES),
    dataset=r"\w+",
    split="geometry|curve|row|whole",


def solved_path(run, solver, name):
    return f"{run}/datasets/{solver}/{name}.csv"


def fresh_paths(wildcards):
    """Every dataset, solved anew."""
    plan = PLANS["results"]
    return [solved_path("results", plan.solver_for(n) or "embedded", n) for n in plan.names()]


def dataset_path(run, name):
    """The table that the run uses: the user's own if the config names one, else ours."""
    plan = PLANS[run]
    if name in plan.config[study := plan.study_of(name)].get("use", {}):
        return f"{run}/datasets/own/{study}/{name}.csv"
    return our_path(run, name)


@planning
def our_path(run, name):
    """Solved if the config names a solver, else the shipped one."""
    plan = PLANS[run]
    if solver := plan.solver_for(name):
        return solved_path(run, solver, name)
    return str(shipped_path(plan.shipped[name], SHIPPED))


def given(names, source):
    """An input function for a source that exists only if the config has these datasets.

    An exhibit that needs it is otherwise left out of the report; `or_none` does without it.
    """

    def paths(wildcards):
        return source(wildcards) if callable(source) else source

    paths.needs = set(names)
    paths.or_none = lambda wildcards: paths(wildcards) if is_given(paths, wildcards.run) else []
    return paths


def is_given(source, run):
    if isinstance(source, list):
        return all(is_given(part, run) for part in source)
    return getattr(source, "needs", set()) <= PLANS[run].offers


def dataset(name):
    return given([name], lambda wildcards: dataset_path(wildcards.run, name))


def datasets(*names):
    return given(names, lambda wildcards: [dataset_path(wildcards.run, name) for name in names])


def split_settings(study):
    """A params function: all of the split but the choice of which one the figures show."""
    return lambda wildcards: {**setting(study, "split")(wildcards), "by": None}


def setting(study, key):
    """A params function, so that a rule follows only the config it uses."""
    return lambda wildcards: PLANS[wildcards.run].config[study][key]


def crosscheck_tables(wildcards):
    solvers = "embedded", PLANS["results"].foam(wildcards.study).name
    return [solved_path("results", solver, crosscheck_name(wildcards.study)) for solver in solvers]
