# snakemake --profile slurm. The account and the partition are in config/site.yaml.
__use_yte__: true # a value that starts with ? is Python
__definitions__:
  - from partiforce.pipeline.slurm import status_command

executor: slurm
jobs: 200
cores: 100000 # without it, a job's threads shrink to the login node's cores
local-cores: 2
keep-going: true
rerun-incomplete: true
latency-wait: 60
slurm-status-command: ?status_command() # sacct where it works, else squeue
