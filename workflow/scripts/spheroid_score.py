from pathlib import Path

from partiforce.logs import logged
from partiforce.spheroid.scoring import score_to_files

with logged(snakemake.log[0]):
    dataset, model = map(Path, snakemake.input)
    score_to_files(dataset, model, snakemake.params.split, *map(Path, snakemake.output))
