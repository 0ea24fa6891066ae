# workflow/exhibits/ lists each figure and table, with its function, its inputs and its caption.
from partiforce.pipeline import exhibits


rule figure:
    input:
        unpack(planned(exhibits.inputs)),
    output:
        report(
            "{run}/figures/{paper}/{name}.png",
            caption="../report/caption.rst",
            category="{paper}",
            labels={"name": "{name}"},
        ),
        "{run}/figures/{paper}/{name}.pdf",
        "{run}/figures/{paper}/{name}.csv",
    log:
        "{run}/logs/{paper}/{name}.log",
    wildcard_constraints:
        paper=r"\w+",
        name=exhibits.names_pattern("figure"),
    localrule: True
    params:
        call=planned(exhibits.call),
        caption=planned(exhibits.caption),
    script:
        "../scripts/exhibit.py"


rule table:
    input:
        unpack(planned(exhibits.inputs)),
    output:
        report(
            "{run}/tables/{paper}/{name}.csv",
            caption="../report/caption.rst",
            category="{paper}",
            labels={"name": "{name}"},
        ),
    log:
        "{run}/logs/{paper}/{name}.log",
    wildcard_constraints:
        paper=r"\w+",
        name=exhibits.names_pattern("table"),
    localrule: True
    params:
        call=planned(exhibits.call),
        caption=planned(exhibits.caption),
    script:
        "../scripts/exhibit.py"


rule report_page:
    input:
        planned(exhibits.report_inputs),
        template="workflow/report/report.html.jinja",
    output:
        "{run}/report.html",
    log:
        "{run}/logs/report.log",
    localrule: True
    params:
        studies=planned(exhibits.report_parts),
    script:
        "../scripts/report.py"
