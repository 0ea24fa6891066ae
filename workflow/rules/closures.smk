from partiforce.pipeline import models, paths, resources


rule closure:
    input:
        planned(paths.closure_datasets),
    output:
        "{run}/weights/{study}/closure.npz",
        "{run}/models/{study}/closure_left_out.csv",
    log:
        "{run}/logs/{study}/closure_fit.log",
    resources:
        **resources.queue(),
        mem_mb=4000,
        runtime=30,
    params:
        recipe=planned(paths.closure_recipe),
    script:
        "../scripts/closure.py"


# The blind sets reach Re = 75, so this one has to extrapolate, as the paper's models do.
use rule closure as closure_on_paper_sets with:
    input:
        planned(paths.datasets, names=models.FLUIDS),
    output:
        "{run}/models/{study}/closure_on_paper_sets.npz",
        "{run}/models/{study}/closure_on_paper_sets_left_out.csv",
    log:
        "{run}/logs/{study}/closure_on_paper_sets.log",
    wildcard_constraints:
        study="viscoelastic",
