from pathlib import Path

from partiforce.active.paper.datasets import write_dataset
from partiforce.pipeline.logs import logged

with logged(snakemake.log[0]):
    write_dataset(Path(snakemake.output[0]), snakemake.params.recipe, snakemake.params.parts)
