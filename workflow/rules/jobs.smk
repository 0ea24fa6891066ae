# What each job of a sweep solves, and needs.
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
    if dataset.study.backend.preflight and workflow.is_main_process:
        if cases := PLANS[run].unsolved(dataset):
            foam = PLANS[run].foam(dataset.study.name, solver)
            logger.warning((foam.forecast if workflow.dryrun else foam.preflight)(cases))
    return [job_path(run, solver, name, job) for job in jobs]


def last_failure(wildcards):
    """Changes whenever the job has left a `failed` row, which makes Snakemake run it again."""
    path = Path(job_path(wildcards.run, wildcards.solver, wildcards.dataset, wildcards.job))
    return path.stat().st_mtime if path.exists() and b",failed," in path.read_bytes() else 0


def ranks(wildcards):
    return dataset_of(wildcards).study.needs.cores


def minutes(wildcards):
    """Several times what the job takes on a workstation's core."""
    study, cases = dataset_of(wildcards).study, cases_of(wildcards)
    return 10 + round(5 * sum(map(study.needs.seconds, cases)) / 60 / study.needs.cores**0.7)


def flows_of(wildcards):
    return planning(PLANS[wildcards.run].flows)(wildcards.study, wildcards.picture)
