from pathlib import Path

from partiforce.active.paper.training import train_to_files
from partiforce.pipeline.logs import logged

with logged(snakemake.log[0]):
    dataset, model, history = map(Path, [*snakemake.input, *snakemake.output])
    # Not an output, which Snakemake would delete before it runs a stopped job again.
    checkpoints = Path(snakemake.wildcards.run, "checkpoints", snakemake.params.code)
    train_to_files(dataset, model, history, snakemake.params.settings, checkpoints)
