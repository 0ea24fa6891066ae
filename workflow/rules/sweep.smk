# Rows go to the store, and OpenFOAM runs to the scratch path. Snakemake knows and deletes neither.
@planning
def sweep_of(run, solver, name):
    """The dataset, and the cases of each of its jobs."""
    dataset = PLANS[run].dataset(name, solver)
    return dataset, dataset.study.group(dataset.cases, dataset.study.job_columns)


def dataset_of(wildcards):
    return sweep_of(wildcards.run, wildcards.solver, wildcards.dataset)[0]


def cases_of(wildcards):
    return sweep_of(wildcards.run, wildcards.solver, wildcards.dataset)[1][wildcards.job]


def job_path(run, solver, name, job):
    return f"{run}/datasets/{solver}/jobs/{name}/{job}.csv"


@planning
def job_paths(run, solver, name):
    """Before anything is submitted, it also says what OpenFOAM will cost, or that it is missing."""
    dataset, jobs = sweep_of(run, solver, name)
    if dataset.study.preflight and workflow.is_main_process:
        if cases := PLANS[run].unsolved(dataset):
            foam = PLANS[run].foam(dataset.study.name, solver)
            logger.warning((foam.forecast if workflow.dryrun else foam.preflight)(cases))
    return [job_path(run, solver, name, job) for job in jobs]


def last_failure(wildcards):
    """Changes whenever the job has left a `failed` row, which makes Snakemake run it again."""
    path = Path(job_path(wildcards.run, wildcards.solver, wildcards.dataset, wildcards.job))
    return path.stat().st_mtime if path.exists() and b",failed," in path.read_bytes() else 0


def ranks(wildcards):
    return dataset_of(wildcards).study.cores


def minutes(wildcards):
    """Several times what the job takes on a workstation's core."""
    study, cases = dataset_of(wildcards).study, cases_of(wildcards)
    return 10 + round(5 * sum(map(study.seconds, cases)) / 60 / study.cores**0.7)


rule solve:
    output:
        job_path("{run}", "{solver}", "{dataset}", "{job}"),
    log:
        "{run}/logs/solve/{solver}/{dataset}/{job}.log",
    threads: ranks
    resources:
        **QUEUE,
        mem_mb=lambda wildcards: dataset_of(wildcards).study.megabytes,
        runtime=minutes,
        tasks=ranks,
        cpus_per_task=1,
        # With this the job is not put under srun, and starts its own ranks.
        mpi=lambda wildcards: "mpirun" if ranks(wildcards) > 1 else None,
    params:
        how=lambda wildcards: dataset_of(wildcards).how,
        cases=cases_of,
        last_failure=last_failure,
    script:
        "../scripts/solve.py"


rule tabulate:
    input:
        lambda wildcards: job_paths(wildcards.run, wildcards.solver, wildcards.dataset),
    output:
        solved_path("{run}", "{solver}", "{dataset}"),
    log:
        "{run}/logs/tabulate/{solver}/{dataset}.log",
    localrule: True
    params:
        how=lambda wildcards: dataset_of(wildcards).how,
        cases=lambda wildcards: dataset_of(wildcards).cases,
        retry=False,
    script:
        "../scripts/solve.py"
