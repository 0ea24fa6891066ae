from pathlib import Path

from partiforce.datasets.crosscheck import compare_files
from partiforce.pipeline.logs import logged
from partiforce.registry import find_study

with logged(snakemake.log[0]):
    ours, theirs = map(Path, snakemake.input)
    inputs = find_study(snakemake.wildcards.study).inputs
    compare_files(ours, theirs, inputs, snakemake.params.limits, Path(snakemake.output[0]))
