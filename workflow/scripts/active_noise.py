from pathlib import Path

from partiforce.active.paper.scoring import noise_sweep
from partiforce.io.csv_files import write_table
from partiforce.pipeline.logs import logged

with logged(snakemake.log[0]):
    dataset, model = Path(snakemake.input.dataset), Path(snakemake.input.model[0])
    write_table(Path(snakemake.output[0]), noise_sweep(dataset, model, snakemake.params.sweep))
