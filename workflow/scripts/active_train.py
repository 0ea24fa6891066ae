import json
from pathlib import Path

from partiforce.active.paper.training import train_to_files
from partiforce.io.files import write_text
from partiforce.pipeline.logs import logged

with logged(snakemake.log[0]):
    dataset, model, history, record = map(Path, [*snakemake.input, *snakemake.output])
    # Not an output, which Snakemake would delete before it runs a stopped job again.
    checkpoints = Path(snakemake.wildcards.run, "checkpoints", snakemake.params.contents)
    recipe = snakemake.params.recipe
    train_to_files(dataset, model, history, recipe["training"], checkpoints)
    write_text(record, json.dumps(recipe, indent=1) + "\n")
