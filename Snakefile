from snakemake.utils import min_version

from partiforce.pipeline import exhibits, fingerprints, paths

min_version("9.27")


configfile: "config/config.yaml"


include: "workflow/rules/common.smk"
include: "workflow/rules/sweep.smk"
include: "workflow/rules/openfoam.smk"
include: "workflow/rules/spheroid.smk"
include: "workflow/rules/viscoelastic.smk"
include: "workflow/rules/active.smk"
include: "workflow/rules/closures.smk"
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
        planned(exhibits.files, paper="spheroid"),


rule viscoelastic:
    input:
        planned(exhibits.files, paper="viscoelastic"),


rule active:
    input:
        planned(exhibits.files, paper="active"),


rule weights:
    input:
        planned(paths.all_weights),


rule datasets:
    input:
        planned(paths.all_solved),


rule promote:
    input:
        datasets=planned(paths.to_promote),
        weights=planned(paths.made_weights),
    log:
        "results/logs/promote.log",
    localrule: True
    script:
        "workflow/scripts/promote.py"


# A solve follows its solver's version instead.
fingerprints.follow_contents(workflow.rules, but_not_the_code_of=["solve", "flows"])
