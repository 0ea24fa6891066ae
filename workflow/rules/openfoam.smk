rule cases:
    log:
        "results/logs/cases.log",
    localrule: True
    script:
        "../scripts/write_cases.py"


rule collect:
    log:
        "results/logs/collect.log",
    localrule: True
    script:
        "../scripts/collect_cases.py"


rule compare_solvers:
    input:
        crosscheck_tables,
    output:
        "results/tables/{study}/crosscheck.csv",
    log:
        "results/logs/{study}/crosscheck.log",
    localrule: True
    params:
        limits=lambda wildcards: config[wildcards.study]["crosscheck_limits"],
        code=code_digest("crosscheck"),
    script:
        "../scripts/compare_solvers.py"


rule crosscheck:
    input:
        expand(rules.compare_solvers.output, study=STUDIES),
    log:
        "results/logs/crosscheck.log",
    localrule: True
    script:
        "../scripts/crosscheck.py"
