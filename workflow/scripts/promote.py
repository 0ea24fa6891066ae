from pathlib import Path

from partiforce.datasets.shipped import SHIPPED, all_datasets, promote
from partiforce.io import weights
from partiforce.pipeline.logs import logged

with logged(snakemake.log[0]):
    datasets = all_datasets(snakemake.params.config)
    for source in map(Path, snakemake.input.datasets):
        promote(datasets[source.stem], source, SHIPPED)
    for source in map(Path, snakemake.input.weights):
        weights.promote([source], weights.shipped_directory(source.parent.name))
