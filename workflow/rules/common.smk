# A run is a config and the directory it writes to. Every rule serves both, through {run}.
from functools import cache
from pathlib import Path

import yaml

from partiforce.config import checked, code_digest, overlaid
from partiforce.datasets import SHIPPED, all_datasets, shipped_path
from partiforce.errors import InputError

SCHEMA = Path("workflow/schemas/config.schema.yaml")
DEMO_CHANGES = yaml.safe_load(Path("config/demo.yaml").read_bytes())
try:
    RUNS = {"results": checked(config, SCHEMA)}
    RUNS["results/demo"] = checked({**overlaid(config, DEMO_CHANGES), "solver": "embedded"}, SCHEMA)
    DATASETS = {run: all_datasets(settings) for run, settings in RUNS.items()}
except InputError as error:
    raise WorkflowError(str(error)) from None

# Each study lists the figures and tables of its part of the report, relative to the run.
EXHIBITS = {}


wildcard_constraints:
    run="|".join(RUNS),
    dataset=r"\w+",


def datasets_in(run, study=None):
    return [name for name, dataset in DATASETS[run].items() if study in (None, dataset.study.name)]


def solved_path(run, name):
    return f"{run}/datasets/embedded/{name}.csv"


@cache
def dataset_path(run, name):
    """The table that the run uses: solved if the config names a solver, else the shipped one."""
    if "solver" in RUNS[run]:
        return solved_path(run, name)
    try:
        return str(shipped_path(DATASETS[run][name], SHIPPED))
    except InputError as error:
        raise WorkflowError(str(error)) from None


def dataset(name):
    """An input function."""
    return lambda wildcards: dataset_path(wildcards.run, name)


def setting(study, key):
    """A params function, so that a rule follows only the config it uses."""
    return lambda wildcards: RUNS[wildcards.run][study][key]


def figure_files(stem):
    return multiext("{run}/figures/" + stem, ".png", ".pdf", ".csv")


def exhibits_of(study, run):
    return [f"{run}/{path}" for path in EXHIBITS[study]]
