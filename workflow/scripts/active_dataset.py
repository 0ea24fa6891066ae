from pathlib import Path

from partiforce.active.paper.datasets import write_dataset
from partiforce.pipeline.logs import logged

with logged(snakemake.log[0]):
    params = snakemake.params
    write_dataset(Path(snakemake.output[0]), {"fields": params.fields, **params.recipe})
