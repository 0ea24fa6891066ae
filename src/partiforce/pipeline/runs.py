"""The workflow's runs, and how a rule asks a run's plan for its inputs and settings."""

import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from inspect import signature
from pathlib import Path
from typing import Any

from snakemake_interface_common.exceptions import WorkflowError

from partiforce.datasets.blocks import read_yaml
from partiforce.datasets.samples import read_samples
from partiforce.datasets.shipped import SHIPPED
from partiforce.errors import InputError
from partiforce.numerics.workers import MALLOC_TUNABLES
from partiforce.pipeline.config import checked_config, overlaid
from partiforce.pipeline.plan import Plan

MAIN, DEMO = "results", "results/demo"


@contextmanager
def plain_errors() -> Iterator[None]:
    """Shows a user's mistake without a traceback."""
    try:
        yield
    except InputError as error:
        raise WorkflowError(str(error)) from None


def main_plan(config: Mapping[str, Any]) -> Plan:
    return Plan(checked_config(config), MAIN, read_samples(SHIPPED))


class Runs:
    """A run is a config and the directory that it writes to. Rules serve both, through {run}."""

    def __init__(self, config: Mapping[str, Any]) -> None:
        with plain_errors():
            self.main = main_plan(config)
            demo = overlaid(self.main.config, read_yaml(Path("config/demo.yaml")))
            self.demo = Plan(checked_config({"solver": "embedded", **demo}), DEMO)
            self.plans = {plan.run: plan for plan in (self.main, self.demo)}
            for plan in self.plans.values():
                plan.names()  # checks every case

    def planned(self, function: Callable[..., Any], **fixed: Any) -> Callable[[Any], Any]:
        """A function of a job's wildcards, as rules take for their inputs, params and resources.

        It calls `function` with the run's plan, the `fixed` keywords, and the wildcards that its
        other parameters name.
        """
        wanted = [name for name in list(signature(function).parameters)[1:] if name not in fixed]

        @cache
        def answer(run: str, **named: str) -> Any:
            with plain_errors():
                return function(self.plans[run], **named, **fixed)

        def of_job(wildcards: Any) -> Any:
            named = dict(wildcards.items())
            return answer(named.get("run", MAIN), **{k: named[k] for k in wanted if k in named})

        return of_job


def let_jobs_reuse_memory() -> None:
    """By default each large array goes back to the system, and the next is faulted in anew."""
    os.environ.setdefault("GLIBC_TUNABLES", MALLOC_TUNABLES)


def allow_spaces_in_pythons_path() -> None:
    """Snakemake gives the shell that path unquoted, so one with a space must go by the PATH."""
    if " " in sys.executable:
        python = Path(sys.executable)
        os.environ["PATH"] = os.pathsep.join([str(python.parent), *os.get_exec_path()])
        sys.executable = python.name
