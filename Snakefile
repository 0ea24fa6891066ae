from snakemake.utils import min_version

min_version("9.27")


configfile: "config/config.yaml"


include: "workflow/rules/common.smk"
include: "workflow/rules/sweep.smk"
include: "workflow/rules/spheroid.smk"
include: "workflow/rules/report.smk"


rule all:
    default_target: True
    input:
        "results/report.html",


rule demo:
    input:
        "results/demo/report.html",


rule spheroid:
    input:
        exhibits_of("spheroid", "results"),


rule datasets:
    input:
        [solved_path("results", name) for name in datasets_in("results")],


rule promote:
    input:
        rules.datasets.input,
    log:
        "results/logs/promote.log",
    localrule: True
    params:
        config=config,
    script:
        "workflow/scripts/promote.py"
