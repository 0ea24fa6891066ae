from pathlib import Path

from partiforce.pipeline.logs import logged
from partiforce.spheroid.paper.explanations import write_explanations

with logged(snakemake.log[0]):
    dataset, *families = map(Path, snakemake.input)
    write_explanations(dataset, families, snakemake.params.split, Path(snakemake.output[0]))
