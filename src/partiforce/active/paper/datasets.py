"""Synthetic datasets: drawn from a seed, and kept in HDF5 with their true swimmers."""

from collections.abc import Mapping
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


def write_dataset(path: Path, recipe: Mapping[str, Any]) -> None:
    """`recipe` gives the `seed`, the number of `fields`, their `cells` and `swimmers` counts."""
    fields, cells = recipe["fields"], recipe["cells"]
    axis, rng = np.arange(cells) * WINDOW / cells, np.random.default_rng(recipe["seed"])
    truth = []
    with atomic(path) as draft, h5py.File(draft, "w") as file:
        file.attrs.update(format=FORMAT, format_version=FORMAT_VERSION, seed=recipe["seed"])
        file["x"] = file["y"] = axis
        velocity = file.create_dataset("velocity", (fields, 2, cells, cells), "float32")
        for index in range(fields):
            if index == _frames("test", fields).start:
                # A stream of their own keeps test fields unseen, whatever the dataset's size.
                rng = np.random.default_rng([recipe["seed"], 1])
            swimmers = random_swimmers(rng.choice(recipe["swimmers"]), rng)
            flow = periodic_flow(swimmers, axis, axis)
            velocity[index] = flow.real, flow.imag
            truth += [(index, x, y, np.degrees(theta), *rest) for x, y, theta, *rest in swimmers]
        file["swimmers"] = truth
        file["swimmers"].attrs["columns"] = ["frame", *PARAMETERS]


def read_part(path: Path, name: str, most: int | None = None) -> Part:
    with h5py.File(path, "r") as file:
        frames = _frames(name, len(file["velocity"]))[:most]
        truth = file["swimmers"][()]
        truth[:, 3] = np.radians(truth[:, 3])
        swimmers = [truth[truth[:, 0] == frame, 1:] for frame in frames]
        return Part(file["x"][()], file["velocity"][frames.start : frames.stop], swimmers)


def _frames(part: str, fields: int) -> range:
    return range(*(round(share * fields) for share in SHARES[part]))
