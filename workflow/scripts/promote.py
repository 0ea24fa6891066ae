from pathlib import Path

from partiforce.datasets.shipped import SHIPPED, promote
from partiforce.io import weights
from partiforce.pipeline.logs import logged
from partiforce.pipeline.runs import main_plan

with logged(snakemake.log[0]):
    datasets = main_plan(snakemake.config).shipped
    for source in map(Path, snakemake.input.datasets):
        promote(datasets[source.stem], source, SHIPPED)
    for source in map(Path, snakemake.input.weights):
        weights.promote([source], weights.shipped_directory(source.parent.name))
