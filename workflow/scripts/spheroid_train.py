from pathlib import Path

import torch

from partiforce.pipeline.logs import logged
from partiforce.spheroid.paper.families import train_family

torch.set_flush_denormal(True)  # a saturated gate makes them, and they are slow

with logged(snakemake.log[0]):
    dataset, *first_stages = map(Path, snakemake.input)
    names, params = snakemake.wildcards, snakemake.params
    family, outputs = (names.split, names.first, names.target), tuple(map(Path, snakemake.output))
    train_family(dataset, first_stages, family, params.split, params.model, outputs)
