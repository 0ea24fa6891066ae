# Every rule serves two runs, through {run}: the config's own, and the demo.
from partiforce.pipeline.runs import Runs, allow_spaces_in_pythons_path, let_jobs_reuse_memory
from partiforce.pipeline.slurm import mend_slurm_plugins
from partiforce.registry import REGISTRY, SOLVERS

allow_spaces_in_pythons_path()
let_jobs_reuse_memory()
mend_slurm_plugins()
runs = Runs(config)
config.update(runs.main.config)  # so that the scripts get it as checked

# planned(f, key=value) calls f with the run's plan, those keywords and the job's wildcards.
planned = runs.planned


wildcard_constraints:
    run="results|results/demo",
    solver="|".join(SOLVERS),
    study="|".join(REGISTRY),
    dataset=r"\w+",
    split="geometry|curve|row|whole",
