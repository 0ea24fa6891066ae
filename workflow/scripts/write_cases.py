from partiforce.logs import logged
from partiforce.openfoam.by_hand import write_cases
from partiforce.plan import Plan

with logged(snakemake.log[0], echo=True):
    write_cases(Plan(snakemake.config))
