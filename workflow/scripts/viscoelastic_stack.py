from pathlib import Path

from partiforce.io.csv_files import read_tables, write_table
from partiforce.pipeline.logs import logged
from partiforce.viscoelastic.paper.stacking import stacked

with logged(snakemake.log[0]):
    settings = snakemake.params.settings
    table = stacked(read_tables(snakemake.input), settings["hyperparameters"], settings["seed"])
    write_table(Path(snakemake.output[0]), table)
