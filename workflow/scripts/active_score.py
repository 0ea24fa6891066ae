from pathlib import Path

from partiforce.active.paper.scoring import score_file
from partiforce.io.csv_files import write_table
from partiforce.pipeline.logs import logged

with logged(snakemake.log[0]):
    model = Path(snakemake.input.model[0]) if snakemake.input.model else None
    scores = score_file(Path(snakemake.input.dataset), model, snakemake.params.conditions)
    write_table(Path(snakemake.output[0]), scores)
