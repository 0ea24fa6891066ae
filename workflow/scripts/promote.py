from pathlib import Path

from partiforce.datasets import SHIPPED, all_datasets, promote
from partiforce.logs import logged

with logged(snakemake.log[0]):
    datasets = all_datasets(snakemake.params.config)
    for source in map(Path, snakemake.input):
        promote(datasets[source.stem], source, SHIPPED)
