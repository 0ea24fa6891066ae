from pathlib import Path

from partiforce.closures.fitting import fit
from partiforce.datasets.rows import read_solved
from partiforce.io.csv_files import write_table
from partiforce.pipeline.logs import logged
from partiforce.registry import find_closure

with logged(snakemake.log[0]):
    closure = find_closure(snakemake.wildcards.study)
    weights, left_out = fit(closure, read_solved(snakemake.input), snakemake.params.recipe)
    weights.write(Path(snakemake.output[0]))
    write_table(Path(snakemake.output[1]), left_out)
