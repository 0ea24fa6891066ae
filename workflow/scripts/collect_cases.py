from pathlib import Path

from partiforce.pipeline.by_hand import collect_cases
from partiforce.pipeline.logs import logged
from partiforce.pipeline.plan import Plan

with logged(snakemake.log[0], echo=True):
    collect_cases(Plan(snakemake.config), Path("results"))
