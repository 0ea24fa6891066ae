from pathlib import Path

from partiforce.datasets.own_data import read_own_dataset
from partiforce.io.csv_files import write_table
from partiforce.pipeline.logs import logged

with logged(snakemake.log[0], echo=True):
    source, study = Path(snakemake.input[0]), snakemake.wildcards.study
    write_table(
        Path(snakemake.output[0]), read_own_dataset(source, study, snakemake.params.required)
    )
