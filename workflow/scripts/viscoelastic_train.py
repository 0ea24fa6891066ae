from pathlib import Path

from partiforce.datasets.rows import read_solved
from partiforce.io.csv_files import write_table
from partiforce.pipeline.logs import logged
from partiforce.viscoelastic.paper.training import predictions

with logged(snakemake.log[0]):
    rows, names = read_solved(snakemake.input.rows), snakemake.wildcards
    blind = read_solved(snakemake.input.blind) if snakemake.input.blind else rows[:0]
    job = names.split, names.rows, names.learner
    write_table(Path(snakemake.output[0]), predictions(rows, blind, job, snakemake.params.settings))
