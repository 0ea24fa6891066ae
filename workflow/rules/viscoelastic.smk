EXHIBITS["viscoelastic"] = ["figures/viscoelastic/drag.png"]


rule viscoelastic_drag:
    input:
        dataset("oldroyd_b"),
        dataset("giesekus"),
    output:
        figure_files("viscoelastic/drag"),
    log:
        "{run}/logs/viscoelastic/drag.log",
    localrule: True
    params:
        code=code_digest("plotting", "viscoelastic/figures"),
    script:
        "../scripts/draw.py"
