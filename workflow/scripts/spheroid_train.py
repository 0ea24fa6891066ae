from pathlib import Path

from partiforce.logs import logged
from partiforce.spheroid.scoring import train_to_file

with logged(snakemake.log[0]):
    params = snakemake.params
    train_to_file(Path(snakemake.input[0]), Path(snakemake.output[0]), params.split, params.model)
