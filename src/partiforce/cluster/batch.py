"""Asking Slurm what it is, and running one job under it."""

import re
import shlex
import shutil
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path

from partiforce.datasets.site_file import SITE_FILE, Site
from partiforce.errors import InputError
from partiforce.openfoam.logs import complaint
from partiforce.pipeline.slurm import has_accounting
from partiforce.study import Needs

_JOB_MINUTES = 10
_MAX_POLL_SECONDS = 10
_FILE_LATENCY_SECONDS = 60  # as in the profile
_MIN_JOB_AGE = 200  # Snakemake's polls slow to one in 180 s
# Why a job may be pending that no wait will cure, from squeue's manual.
_HOPELESS = re.compile(
    r"Partition(Down|Inactive|Config|NodeLimit|TimeLimit)|Invalid|NotAllowed|BadConstraints|PerJob"
)


def describe_slurm() -> str | None:
    """None where there is no cluster: the commands are absent, or have no slurm.conf."""
    if not shutil.which("sbatch"):
        return None
    shown = _ask("scontrol", "show", "config")
    if "Could not establish a configuration source" in shown.stderr:
        return None
    if shown.returncode:
        raise InputError(
            f'Slurm does not answer ("{complaint(shown.stderr)}"): try again later, '
            "or give --local to solve here"
        )
    config = dict(re.findall(r"^(\w+) += (\S+)", shown.stdout, re.MULTILINE))
    name = f"{config['SLURM_VERSION']} on cluster {config['ClusterName']}"
    if has_accounting():
        return f"{name}, with accounting, so jobs are followed by sacct"
    if int(config["MinJobAge"]) < _MIN_JOB_AGE:
        raise InputError(
            f"Slurm {name} has no accounting and a MinJobAge of {config['MinJobAge']} s, with "
            f"which Snakemake could wait for ever: ask for a MinJobAge of {_MIN_JOB_AGE} or more"
        )
    return f"{name}, without accounting, so jobs are followed by squeue"


def try_gpu_request(site: Site) -> str:
    request = site.queue(gpu=True)
    _submit("true", request, "--test-only", f"--time={_JOB_MINUTES}")
    return f"Slurm would accept {_in_words(request)}"


def run_job(command: Sequence[str], site: Site, needs: Needs, log: Path, minutes: float) -> None:
    """Returns once the job has left the queue, and leaves none behind."""
    job = _submit(
        shlex.join(command),
        site.queue(),
        f"--output={str(log).replace('%', '%%')}",
        *(f"--ntasks={needs.cores}", f"--mem={needs.megabytes}", f"--time={_JOB_MINUTES}"),
    )
    start, state = time.monotonic(), "PENDING"
    try:
        while True:
            waited = time.monotonic() - start
            time.sleep(min(1 + waited / 10, _MAX_POLL_SECONDS))
            shown = _ask("squeue", "--noheader", "--format=%T %r", f"--jobs={job}")
            if shown.returncode and "Invalid job id" not in shown.stderr:
                shown.stdout = f"{state} {complaint(shown.stderr)}"  # a busy controller
            state, _, reason = shown.stdout.strip().partition(" ")
            if state not in ("PENDING", "CONFIGURING", "RUNNING", "COMPLETING", "SUSPENDED"):
                return
            if state == "PENDING" and _HOPELESS.search(reason):
                raise InputError(
                    f"Slurm will not start a job with {_in_words(site.queue())} ({reason}): "
                    f"set `partition` and `account` in {SITE_FILE}"
                )
            if waited > 60 * minutes:
                raise InputError(
                    f"job {job} was still {state} ({reason}) after {minutes:g} minutes: "
                    f"give a longer --wait, or a quicker `partition` in {SITE_FILE}"
                )
    except BaseException:
        _ask("scancel", job)
        raise


def await_file(result: Path, log: Path) -> None:
    """A shared file system can be slow to show what a node has written."""
    deadline = time.monotonic() + _FILE_LATENCY_SECONDS
    while not result.exists() and time.monotonic() < deadline:
        if log.exists() and log.stat().st_size:  # a trial that ends well prints nothing
            return
        time.sleep(1)
    if not result.exists() and not log.exists():
        raise InputError(
            f"the job left no log in {log.parent}: run from a directory that every node can see"
        )


def _submit(script: str, request: dict[str, str], *options: str) -> str:
    requested = [f"--{key}={value}" for key, value in request.items()]
    fixed = "--parsable", "--job-name=partiforce-check", "--export=ALL"
    done = _ask("sbatch", *fixed, *requested, *options, f"--wrap={script}")
    if done.returncode:
        raise InputError(
            f'Slurm refused a job with {_in_words(request)} ("{complaint(done.stderr)}"): '
            f"mend that in {SITE_FILE}"
        )
    return done.stdout.strip().rpartition("\n")[2].partition(";")[0]


def _in_words(request: dict[str, str]) -> str:
    named = ", ".join(f"{key} {value}" for key, value in request.items())
    return named or "your default account and partition"


def _ask(*command: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL)
