from partiforce.pipeline import models, networks, resources


# The test fields, which are all that scoring needs.
rule active_dataset:
    output:
        "{run}/datasets/active/{dataset}.h5",
    log:
        "{run}/logs/active/dataset-{dataset}.log",
    resources:
        **resources.queue(),
        mem_mb=1000,
        runtime=10,
    params:
        recipe=planned(networks.fields_recipe),
        parts=["test"],
    script:
        "../scripts/active_dataset.py"


use rule active_dataset as active_dataset_for_training with:
    output:
        "{run}/datasets/active/training/{dataset}.h5",
    log:
        "{run}/logs/active/training-fields-{dataset}.log",
    params:
        recipe=planned(networks.fields_recipe),
        parts=["train", "validation"],


rule active_train:
    input:
        planned(networks.training_fields),
    output:
        "{run}/weights/active/{network}.safetensors",
        "{run}/weights/active/{network}_losses.csv",
        "{run}/weights/active/{network}_recipe.json",
    log:
        "{run}/logs/active/train-{network}.log",
    resources:
        **resources.queue(gpu=True),
        mem_mb=planned(resources.training_megabytes),
        runtime=120,
    params:
        recipe=planned(networks.recipe),
    script:
        "../scripts/active_train.py"


rule active_score:
    input:
        dataset="{run}/datasets/active/{dataset}.h5",
        model=planned(networks.served_model),
    output:
        "{run}/models/active/{method}-{dataset}.csv",
    log:
        "{run}/logs/active/{method}-{dataset}.log",
    wildcard_constraints:
        method="cnn|fit",
    resources:
        **resources.queue(),
        mem_mb=2000,
        runtime=20,
    params:
        conditions=planned(networks.conditions),
    script:
        "../scripts/active_score.py"


rule active_noise:
    input:
        dataset="{run}/datasets/active/mixed.h5",
        model=planned(networks.served_model),
    output:
        "{run}/models/active/noise.csv",
    log:
        "{run}/logs/active/noise_sweep.log",
    resources:
        **resources.queue(),
        mem_mb=2000,
        runtime=20,
    params:
        sweep=planned(models.setting, study="active", key="noise"),
    script:
        "../scripts/active_noise.py"
