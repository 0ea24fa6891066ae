from pathlib import Path

from partiforce.pipeline.logs import logged
from partiforce.spheroid.paper.predictions import write_correlations

with logged(snakemake.log[0]):
    dataset, target = Path(snakemake.input[0]), Path(snakemake.output[0])
    write_correlations(dataset, snakemake.wildcards.split, snakemake.params.split, target)
