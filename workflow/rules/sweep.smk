# The rows themselves go to the store, which Snakemake does not know and never deletes.
@cache
def jobs_of(run, name):
    dataset = DATASETS[run][name]
    return dataset.study.group(dataset.cases, dataset.study.job_columns)


def job_path(run, name, job):
    return f"{run}/datasets/embedded/jobs/{name}/{job}.csv"


def last_failure(wildcards):
    """Changes whenever the job has left a `failed` row, which makes Snakemake run it again."""
    path = Path(job_path(wildcards.run, wildcards.dataset, wildcards.job))
    return path.stat().st_mtime if path.exists() and b",failed," in path.read_bytes() else 0


rule solve:
    output:
        job_path("{run}", "{dataset}", "{job}"),
    log:
        "{run}/logs/solve/{dataset}/{job}.log",
    resources:
        mem_mb=lambda wildcards: DATASETS[wildcards.run][wildcards.dataset].study.megabytes,
        runtime=30,
    params:
        how=lambda wildcards: DATASETS[wildcards.run][wildcards.dataset].how,
        cases=lambda wildcards: jobs_of(wildcards.run, wildcards.dataset)[wildcards.job],
        store=config["store"],
        last_failure=last_failure,
    script:
        "../scripts/solve.py"


rule tabulate:
    input:
        lambda wildcards: [
            job_path(wildcards.run, wildcards.dataset, job)
            for job in jobs_of(wildcards.run, wildcards.dataset)
        ],
    output:
        solved_path("{run}", "{dataset}"),
    log:
        "{run}/logs/tabulate/{dataset}.log",
    localrule: True
    params:
        how=lambda wildcards: DATASETS[wildcards.run][wildcards.dataset].how,
        cases=lambda wildcards: DATASETS[wildcards.run][wildcards.dataset].cases,
        store=config["store"],
        retry=False,
    script:
        "../scripts/solve.py"
