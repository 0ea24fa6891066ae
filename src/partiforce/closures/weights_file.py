"""A closure's weights, and the file in which they say what they are for."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import BadZipFile
from zlib import error as DamagedArray

import numpy as np

from partiforce.closures.form import Fitted, Scope
from partiforce.closures.series import Series
from partiforce.errors import InputError
from partiforce.io.files import atomic

FORMAT_VERSION = 2
_PARTS = "series", "spread"


@dataclass(frozen=True, eq=False)  # hashed by identity, for the code that is made from it
class Weights:
    closure: str  # such as "spheroid.loads"
    scope: Scope
    series: Series = field(repr=False)
    # For each sum, the logarithm of its 95% half-width, in its error unit.
    spread: Series = field(repr=False)
    recipe: Mapping[str, Any] = field(default_factory=dict)
    training: Mapping[str, str] = field(default_factory=dict)  # each table's SHA-256, by name

    @property
    def fitted(self) -> Fitted:
        return Fitted(self.scope, self.series)

    def write(self, path: Path) -> None:
        arrays = {
            f"{part}_{own.name}": getattr(getattr(self, part), own.name)
            for part in _PARTS
            for own in fields(Series)
        }
        about = {"closure": self.closure, **asdict(self.scope)}
        text = json.dumps({**about, "recipe": dict(self.recipe), "training": dict(self.training)})
        with atomic(path) as draft, draft.open("wb") as file:  # NumPy would add to another suffix
            np.savez_compressed(file, format_version=FORMAT_VERSION, description=text, **arrays)


def read_weights(path: Path, closure: str, scope_of_format_1: Scope | None) -> Weights:
    """A file of format 1 says nothing of itself, so it is taken for this closure and scope."""
    try:
        return _weights(path.read_bytes(), closure, scope_of_format_1)
    except (BadZipFile, DamagedArray, KeyError, TypeError, ValueError) as error:
        raise InputError(f"{path} is not a closure that this partiforce reads: {error}") from error


@lru_cache(maxsize=8)  # for a caller who names the file at every time step
def _weights(data: bytes, closure: str, scope_of_format_1: Scope | None) -> Weights:
    with np.lib.npyio.NpzFile(BytesIO(data), allow_pickle=False) as file:
        version = int(file["format_version"])
        if not 1 <= version <= FORMAT_VERSION:
            raise ValueError(f"its format is {version}")
        series, spread = (
            Series(*(file[f"{part}_{own.name}"] for own in fields(Series))) for part in _PARTS
        )
        if version == 1:
            if scope_of_format_1 is None:
                raise ValueError(f"{closure} is newer than format 1")
            return Weights(closure, scope_of_format_1, series, spread)
        about = json.loads(str(file["description"]))
    ranges = {name: (float(low), float(high)) for name, (low, high) in about["ranges"].items()}
    if not all(name.isidentifier() for name in ranges):  # they are written into source code
        raise ValueError("its range names no input")
    scope = Scope(about["form"], about["version"], ranges, tuple(about["outputs"]))
    return Weights(about["closure"], scope, series, spread, about["recipe"], about["training"])
