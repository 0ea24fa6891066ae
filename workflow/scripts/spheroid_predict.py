from pathlib import Path

from partiforce.datasets.rows import read_solved
from partiforce.pipeline.logs import logged
from partiforce.spheroid.paper.families import write_predictions

with logged(snakemake.log[0]):
    families = [Path(path) for path in snakemake.input.families]
    write_predictions(families, read_solved(snakemake.input.datasets), Path(snakemake.output[0]))
