# Rows go to the store, and OpenFOAM runs to the scratch path. Snakemake knows and deletes neither.
rule solve:
    output:
        job_path("{run}", "{solver}", "{dataset}", "{job}"),
    log:
        "{run}/logs/solve/{solver}/{dataset}/{job}.log",
    threads: ranks
    resources:
        **QUEUE,
        mem_mb=lambda wildcards: dataset_of(wildcards).study.needs.megabytes,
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
        **QUEUE,
        mem_mb=lambda wildcards: flows_of(wildcards).study.needs.megabytes,
        runtime=60,
    params:
        how=lambda wildcards: flows_of(wildcards).how,
        cases=lambda wildcards: flows_of(wildcards).cases,
    script:
        "../scripts/flows.py"


rule own_table:
    input:
        lambda wildcards: PLANS[wildcards.run].own_tables(wildcards.study)[wildcards.dataset],
    output:
        "{run}/datasets/own/{study}/{dataset}.csv",
    log:
        "{run}/logs/own/{study}/{dataset}.log",
    localrule: True
    params:
        required=lambda wildcards: REQUIRED_RESULTS[wildcards.study],
        code=code_digest("own_data", "tables"),
    script:
        "../scripts/own_table.py"
