from pathlib import Path

from partiforce.pipeline.logs import logged
from partiforce.reporting.exhibits import make

with logged(snakemake.log[0]):
    params, outputs = snakemake.params, [Path(path) for path in snakemake.output]
    make(params.module, dict(snakemake.input.items()), params.settings, outputs)
