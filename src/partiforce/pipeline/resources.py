"""What each job asks of a cluster."""

from functools import cache

from partiforce.datasets.site_file import read_site
from partiforce.pipeline.jobs import cases, sweep_of
from partiforce.pipeline.plan import Plan
from partiforce.pipeline.runs import plain_errors


@cache
def queue(*, gpu: bool = False) -> dict[str, str]:
    """The account and the partition, for every rule that a cluster runs; and a GPU, if it helps."""
    with plain_errors():
        request = read_site().queue(gpu=gpu)
    return {key if key == "gres" else f"slurm_{key}": value for key, value in request.items()}


def ranks(plan: Plan, solver: str, dataset: str) -> int:
    return sweep_of(plan, solver, dataset)[0].study.needs.cores


def launcher(plan: Plan, solver: str, dataset: str) -> str | None:
    """With one, the job is not put under srun, and starts its own ranks."""
    return "mpirun" if ranks(plan, solver, dataset) > 1 else None


def megabytes(plan: Plan, solver: str, dataset: str) -> int:
    return sweep_of(plan, solver, dataset)[0].study.needs.megabytes


def minutes(plan: Plan, solver: str, dataset: str, job: str) -> int:
    """Several times what the job takes on a workstation's core."""
    needs = sweep_of(plan, solver, dataset)[0].study.needs
    seconds = sum(map(needs.seconds, cases(plan, solver, dataset, job)))
    return 10 + round(float(5 * seconds / 60 / needs.cores**0.7))


def flows_megabytes(plan: Plan, study: str, picture: str) -> int:
    return plan.flows(study, picture).study.needs.megabytes
