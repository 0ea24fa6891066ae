# snakemake --profile slurm. The account and the partition are in config/site.yaml.
executor: slurm
jobs: 200
cores: 100000 # without it, a job's threads shrink to the login node's cores
local-cores: 2
keep-going: true
rerun-incomplete: true
latency-wait: 60
slurm-status-command: squeue # works with accounting on or off
