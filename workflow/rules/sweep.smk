# Rows go to the store, and OpenFOAM runs to the scratch path. Snakemake knows and deletes neither.
from partiforce.pipeline import exhibits, jobs, paths, resources


rule solve:
    output:
        "{run}/datasets/{solver}/jobs/{dataset}/{job}.csv",
    log:
        "{run}/logs/solve/{solver}/{dataset}/{job}.log",
    threads: planned(resources.ranks)
    resources:
        **resources.queue(),
        mem_mb=planned(resources.megabytes),
        runtime=planned(resources.minutes),
        tasks=planned(resources.ranks),
        cpus_per_task=1,
        mpi=planned(resources.launcher),
    params:
        how=planned(jobs.how),
        cases=planned(jobs.cases),
        last_failure=planned(jobs.last_failure),
    script:
        "../scripts/solve.py"


rule tabulate:
    input:
        planned(jobs.job_tables, workflow=workflow),
    output:
        "{run}/datasets/{solver}/{dataset}.csv",
    log:
        "{run}/logs/tabulate/{solver}/{dataset}.log",
    localrule: True
    params:
        how=planned(jobs.how),
        cases=planned(jobs.cases),
        retry=False,
    script:
        "../scripts/solve.py"


# The few cases of a flow picture, with their fields.
rule flows:
    output:
        "{run}/flows/{study}/{picture}.csv",
        directory("{run}/flows/{study}/{picture}"),
    log:
        "{run}/logs/flows/{study}/{picture}.log",
    wildcard_constraints:
        picture=r"\w+",
    resources:
        **resources.queue(),
        mem_mb=planned(resources.flows_megabytes),
        runtime=60,
    params:
        how=planned(jobs.flows_how),
        cases=planned(jobs.flows_cases),
    script:
        "../scripts/flows.py"


rule own_table:
    input:
        planned(paths.own_table),
    output:
        "{run}/datasets/own/{study}/{dataset}.csv",
    log:
        "{run}/logs/own/{study}/{dataset}.log",
    localrule: True
    params:
        required=planned(exhibits.required_results),
    script:
        "../scripts/own_table.py"
