from pathlib import Path

from partiforce.datasets.rows import read_solved
from partiforce.io.csv_files import read_tables, write_table
from partiforce.pipeline.logs import logged
from partiforce.viscoelastic.paper.tuning import search

with logged(snakemake.log[0]):
    names = snakemake.wildcards
    rows = (read_tables if names.learner == "meta" else read_solved)(snakemake.input)
    table = search(rows, names.rows, names.learner, snakemake.params.settings)
    write_table(Path(snakemake.output[0]), table)
