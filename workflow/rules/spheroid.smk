EXHIBITS["spheroid"] = [
    "figures/spheroid/loads.png",
    "figures/spheroid/fig07.png",
    "tables/spheroid/metrics.csv",
]
SPHEROID_MODEL_CODE = code_digest(
    "splits",
    *(f"spheroid/{name}" for name in ("correlations", "experts", "networks", "models", "scoring")),
)


rule spheroid_train:
    input:
        dataset("spheroid"),
    output:
        "{run}/models/spheroid/pimoe_dnn.safetensors",
    log:
        "{run}/logs/spheroid/train.log",
    resources:
        **QUEUE,
        mem_mb=1000,
        runtime=10,
    params:
        split=setting("spheroid", "split"),
        model=setting("spheroid", "model"),
        code=SPHEROID_MODEL_CODE,
    script:
        "../scripts/spheroid_train.py"


rule spheroid_score:
    input:
        dataset=dataset("spheroid"),
        model=rules.spheroid_train.output[0],
    output:
        predictions="{run}/tables/spheroid/predictions.csv",
        metrics="{run}/tables/spheroid/metrics.csv",
    log:
        "{run}/logs/spheroid/score.log",
    localrule: True
    params:
        split=setting("spheroid", "split"),
        code=code_digest("metrics"),
    script:
        "../scripts/spheroid_score.py"


rule spheroid_fig07:
    input:
        rules.spheroid_score.output.predictions,
    output:
        figure_files("spheroid/fig07"),
    log:
        "{run}/logs/spheroid/fig07.log",
    localrule: True
    params:
        code=code_digest("plotting", "spheroid/figures"),
    script:
        "../scripts/draw.py"


use rule spheroid_fig07 as spheroid_loads with:
    input:
        dataset("spheroid"),
    output:
        figure_files("spheroid/loads"),
    log:
        "{run}/logs/spheroid/loads.log",
    localrule: True
