"""The samples that train and score the shipped closures, as listed beside the shipped datasets."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from partiforce.datasets.blocks import Blocks, Name, Section, Tolerance, checked, read_yaml
from partiforce.datasets.shipped import Dataset, make_dataset
from partiforce.errors import InputError
from partiforce.registry import REGISTRY, find_study


class _Design(Section):
    study: str
    tolerance: Tolerance
    cases: Blocks


class _File(Section):
    datasets: dict[Name, _Design]
    fits: dict[str, dict[str, dict[str, Any]]]


@dataclass(frozen=True)
class Samples:
    datasets: dict[str, Dataset]
    fits: dict[str, dict[str, dict[str, Any]]]  # by study and closure: how it is fitted


def read_samples(shipped: Path) -> Samples:
    path = shipped / "closures.yaml"
    listed, datasets = checked(_File, read_yaml(path), str(path)), {}
    for name, design in listed.datasets.items():
        if design.study not in REGISTRY:
            raise InputError(f"{path}, at datasets.{name}: there is no study {design.study}")
        study, blocks = find_study(design.study), design.plain()["cases"]
        datasets[name] = make_dataset(name, study, study.settings(None, design.tolerance), blocks)
    return Samples(datasets, listed.fits)
