from partiforce.pipeline import models, paths
from partiforce.registry import STUDIES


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
        planned(paths.crosscheck_tables),
    output:
        "results/tables/{study}/crosscheck.csv",
    log:
        "results/logs/{study}/crosscheck.log",
    localrule: True
    params:
        limits=planned(models.setting, key="crosscheck_limits"),
    script:
        "../scripts/compare_solvers.py"


rule crosscheck:
    input:
        expand("results/tables/{study}/crosscheck.csv", study=STUDIES),
    log:
        "results/logs/crosscheck.log",
    localrule: True
    script:
        "../scripts/crosscheck.py"
