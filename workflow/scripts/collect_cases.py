from pathlib import Path

from partiforce.logs import logged
from partiforce.openfoam.by_hand import collect_cases
from partiforce.plan import Plan

with logged(snakemake.log[0], echo=True):
    collect_cases(Plan(snakemake.config), Path("results"))
