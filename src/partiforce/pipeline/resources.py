"""What each job asks of a cluster."""

from functools import cache

from partiforce.datasets.site_file import read_site
from partiforce.pipeline import networks
from partiforce.pipeline.jobs import cases, sweep_of
from partiforce.pipeline.plan import Plan
from partiforce.pipeline.runs import plain_errors

# Every job also holds two Snakemakes, of 215 MB each, and a solve its script, of 140.
_OVERHEAD_MEGABYTES = 700
_TRAINING_MEGABYTES, _CUDA_MEGABYTES = 2000, 3000  # besides the fields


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
    return _OVERHEAD_MEGABYTES + sweep_of(plan, solver, dataset)[0].study.needs.megabytes


def minutes(plan: Plan, solver: str, dataset: str, job: str) -> int:
    """Several times what the job takes on a workstation's core."""
    needs = sweep_of(plan, solver, dataset)[0].study.needs
    seconds = sum(map(needs.seconds, cases(plan, solver, dataset, job)))
    return 10 + round(float(5 * seconds / 60 / needs.cores**0.7))


def flows_megabytes(plan: Plan, study: str, picture: str) -> int:
    return _OVERHEAD_MEGABYTES + plan.flows(study, picture).study.needs.megabytes


def training_megabytes(plan: Plan, network: str) -> int:
    """It holds its dataset's fields, each of two components in single precision."""
    dataset = networks.recipe(plan, network)["dataset"]
    fields = dataset["fields"] * dataset["cells"] ** 2 * 8 / 1e6
    cuda = _CUDA_MEGABYTES if "gres" in queue(gpu=True) else 0
    return round(float(_OVERHEAD_MEGABYTES + _TRAINING_MEGABYTES + cuda + fields))
