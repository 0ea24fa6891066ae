from partiforce.pipeline.by_hand import write_cases
from partiforce.pipeline.logs import logged
from partiforce.pipeline.plan import Plan

with logged(snakemake.log[0], echo=True):
    write_cases(Plan(snakemake.config))
