"""What Snakemake's Slurm plugins (2.8, and jobstep 0.6) get wrong on common clusters."""

import json
import os
import subprocess
import sys
from collections.abc import Awaitable, Callable
from typing import Any

_ALLOCATION = "PARTIFORCE_ALLOCATION"
_ACCOUNTING_SECONDS = 30

_Query = Callable[..., Awaitable[tuple[dict[str, str] | None, Any]]]


def has_accounting() -> bool:
    """Whether sacct answers. It is installed even where there is no database to ask."""
    query = ["sacct", "-X", "--noheader", "--clusters", "all", "--name", "partiforce-none"]
    try:
        subprocess.run(query, capture_output=True, timeout=_ACCOUNTING_SECONDS, check=True)
    except (FileNotFoundError, subprocess.SubprocessError):
        return False
    return True


def status_command() -> str:
    """squeue soon forgets a finished job, and the plugin then waits for ever. sacct does not."""
    return "sacct" if has_accounting() else "squeue"


def mend_slurm_plugins() -> None:
    """For the Snakefile to call, in each of the processes that read it."""
    _carry_allocation()
    plugin: Any = sys.modules.get("snakemake_executor_plugin_slurm")
    if hasattr(plugin, "query_job_status"):
        plugin.query_job_status = _with_plain_states(plugin.query_job_status)


def _carry_allocation() -> None:
    """Inside a job, one Snakemake starts another with most SLURM_ variables removed.

    Open MPI aborts without them, and other launchers cannot find the job's other nodes. So the
    first keeps them under another name, and the second puts them back.
    """
    if "SLURM_JOB_NODELIST" in os.environ:
        own = {name: value for name, value in os.environ.items() if name.startswith("SLURM_")}
        os.environ[_ALLOCATION] = json.dumps(own)
    elif job := os.environ.get("SLURM_JOB_ID"):
        kept = json.loads(os.environ.get(_ALLOCATION, "{}"))
        if kept.get("SLURM_JOB_ID") == job:
            os.environ.update(kept)


def _with_plain_states(query: _Query) -> _Query:
    """sacct says "CANCELLED by 1000", which the plugin takes for a job that is still running."""

    async def plain_query(*arguments: Any) -> tuple[dict[str, str] | None, Any]:
        states, seconds = await query(*arguments)
        return states and {job: state.partition(" ")[0] for job, state in states.items()}, seconds

    return plain_query
