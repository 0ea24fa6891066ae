def report_parts(wildcards):
    return {
        study: {
            "datasets": [
                dataset_path(wildcards.run, name) for name in PLANS[wildcards.run].names(study)
            ],
            "exhibits": exhibits_of(study, wildcards.run),
        }
        for study in EXHIBITS
    }


def report_inputs(wildcards):
    parts = report_parts(wildcards).values()
    return [path for study in parts for paths in study.values() for path in paths]


rule report_page:
    input:
        report_inputs,
        captions=sorted(Path("workflow/report").glob("*/*.txt")),
        template="workflow/report/report.html.jinja",
    output:
        "{run}/report.html",
    log:
        "{run}/logs/report.log",
    localrule: True
    params:
        title=lambda wildcards: "partiforce" + (" demo" if "demo" in wildcards.run else ""),
        studies=report_parts,
        code=code_digest("report"),
    script:
        "../scripts/report.py"
