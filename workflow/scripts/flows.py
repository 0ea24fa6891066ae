from pathlib import Path

from partiforce.datasets.simulate import simulate_cases
from partiforce.pipeline.logs import logged

with logged(snakemake.log[0]):
    params, (table, fields) = snakemake.params, map(Path, snakemake.output)
    fields.mkdir(exist_ok=True)
    simulate_cases(params.how, params.cases, snakemake.config, table, retry=True, fields=fields)
