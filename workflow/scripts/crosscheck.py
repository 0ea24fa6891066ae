from pathlib import Path

from partiforce.datasets.crosscheck import require_agreement
from partiforce.pipeline.logs import logged

with logged(snakemake.log[0], echo=True):
    require_agreement([Path(path) for path in snakemake.input])
