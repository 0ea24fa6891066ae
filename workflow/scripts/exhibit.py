from pathlib import Path

from partiforce.pipeline.logs import logged
from partiforce.reporting.exhibits import make

with logged(snakemake.log[0]):
    call, outputs = snakemake.params.call, [Path(path) for path in snakemake.output]
    make(call["function"], dict(snakemake.input.items()), call["keywords"], outputs)
