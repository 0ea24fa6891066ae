"""Synthetic datasets: drawn from a seed, and kept in HDF5 with their true swimmers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import h5py
import numpy as np
from numpy.typing import NDArray

from partiforce.active.cases import PARAMETERS, WINDOW, random_swimmers
from partiforce.active.piv.hdf5 import FORMAT, FORMAT_VERSION
from partiforce.active.spectral import periodic_flow
from partiforce.active.vectors import VectorField
from partiforce.io.files import atomic
from partiforce.numerics.arrays import Array

SHARES = {"train": (0.0, 0.7), "validation": (0.7, 0.85), "test": (0.85, 1.0)}


@dataclass(frozen=True)
class Part:
    """The training, validation or test fields of a dataset."""

    axis: Array  # both x and y
    velocity: NDArray[np.float32]  # [field, component, y, x]
    swimmers: list[Array]

    def field(self, index: int) -> VectorField:
        u, v = self.velocity[index].astype(float)
        return VectorField(self.axis, self.axis, u + 1j * v)


def write_dataset(path: Path, recipe: Mapping[str, Any], parts: Sequence[str] = (*SHARES,)) -> None:
    """Those parts of it, one after another.

    `recipe` gives the `seed`, the number of `fields`, their `cells` and `swimmers` counts.
    """
    cells, drawn = recipe["cells"], _drawn(recipe)
    axis, fields = np.arange(cells) * WINDOW / cells, list[Array]()
    with atomic(path) as draft, h5py.File(draft, "w") as file:
        file.attrs.update(format=FORMAT, format_version=FORMAT_VERSION, seed=recipe["seed"])
        for part in parts:
            file.attrs[f"{part}_frames"] = len(fields), len(fields) + len(drawn[part])
            fields += drawn[part]
        file["x"] = file["y"] = axis
        velocity = file.create_dataset("velocity", (len(fields), 2, cells, cells), "float32")
        truth = []
        for index, swimmers in enumerate(fields):
            flow = periodic_flow(swimmers, axis, axis)
            velocity[index] = flow.real, flow.imag
            truth += [(index, x, y, np.degrees(theta), *rest) for x, y, theta, *rest in swimmers]
        file["swimmers"] = truth
        file["swimmers"].attrs["columns"] = ["frame", *PARAMETERS]


def read_part(path: Path, name: str, most: int | None = None) -> Part:
    with h5py.File(path, "r") as file:
        frames = range(*file.attrs[f"{name}_frames"])[:most]
        truth = file["swimmers"][()]
        truth[:, 3] = np.radians(truth[:, 3])
        swimmers = [truth[truth[:, 0] == frame, 1:] for frame in frames]
        return Part(file["x"][()], file["velocity"][frames.start : frames.stop], swimmers)


def _drawn(recipe: Mapping[str, Any]) -> dict[str, list[Array]]:
    """The swimmers of each field of each part."""
    # A stream of their own keeps test fields unseen, whatever the dataset's size.
    seen, unseen = (np.random.default_rng(seed) for seed in (recipe["seed"], [recipe["seed"], 1]))
    drawn = {}
    for part, shares in SHARES.items():
        rng = unseen if part == "test" else seen
        frames = range(*(round(share * recipe["fields"]) for share in shares))
        drawn[part] = [random_swimmers(rng.choice(recipe["swimmers"]), rng) for _ in frames]
    return drawn
