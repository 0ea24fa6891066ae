from pathlib import Path

from partiforce.closures.fitting import fit
from partiforce.datasets.rows import read_solved
from partiforce.datasets.shipped import checksum
from partiforce.io.csv_files import write_table
from partiforce.pipeline.closures import by_stem
from partiforce.pipeline.logs import logged

with logged(snakemake.log[0]):
    closure = by_stem(snakemake.wildcards.study, snakemake.wildcards.stem)
    checksums = {path.stem: checksum(path) for path in map(Path, snakemake.input)}
    rows = read_solved(snakemake.input)
    weights, left_out = fit(closure, rows, snakemake.params.recipe, checksums)
    weights.write(Path(snakemake.output[0]))
    write_table(Path(snakemake.output[1]), left_out)
