from partiforce.pipeline import models, paths, resources


wildcard_constraints:
    rows="oldroyd_b|smote",


rule viscoelastic_train:
    input:
        rows=planned(paths.datasets, names=models.FLUIDS),
        blind=planned(models.unseen_fluids),
    output:
        "{run}/models/viscoelastic/{split}/{rows}-{learner}.csv",
    log:
        "{run}/logs/viscoelastic/{split}/{rows}-{learner}.log",
    wildcard_constraints:
        learner="|".join(models.LEARNERS),
    resources:
        **resources.queue(),
        mem_mb=2500,
        runtime=30,
    params:
        settings=planned(models.learner_settings),
    script:
        "../scripts/viscoelastic_train.py"


rule viscoelastic_stack:
    input:
        expand(
            "{run}/models/viscoelastic/{split}/{rows}-{learner}.csv",
            learner=models.LEARNERS,
            allow_missing=True,
        ),
    output:
        "{run}/models/viscoelastic/{split}/{rows}-meta.csv",
    log:
        "{run}/logs/viscoelastic/{split}/{rows}-meta.log",
    resources:
        **resources.queue(),
        mem_mb=1500,
        runtime=30,
    params:
        settings=planned(models.learner_settings, learner="meta"),
    script:
        "../scripts/viscoelastic_stack.py"


rule viscoelastic_search:
    input:
        planned(models.search_inputs),
    output:
        "{run}/tuning/{rows}-{learner}.csv",
    log:
        "{run}/logs/viscoelastic/tuning/{rows}-{learner}.log",
    resources:
        **resources.queue(),
        mem_mb=4000,
        runtime=600,
    params:
        settings=planned(models.search_settings),
    script:
        "../scripts/viscoelastic_search.py"


rule tune:
    input:
        expand(
            "results/tuning/{rows}-{learner}.csv",
            rows=["oldroyd_b", "smote"],
            learner=models.LEARNERS,
        ),
        "results/tuning/smote-meta.csv",
