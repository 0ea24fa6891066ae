from pathlib import Path

from partiforce.datasets.simulate import simulate_cases
from partiforce.pipeline.logs import logged

with logged(snakemake.log[0]):
    params = snakemake.params
    simulate_cases(
        params.how,
        params.cases,
        snakemake.config,
        Path(snakemake.output[0]),
        retry=params.get("retry", True),
    )
