"""The figures and tables of the report: what each is made from, and making it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import pandas as pd

from partiforce.io.csv_files import read_tables, write_table


@dataclass(frozen=True)
class Exhibit:
    """Made by the function of its name in a study's `module`, with these keywords."""

    is_figure: bool
    module: str
    inputs: Mapping[str, Any]  # each a path, a list of them, or a function that gives either
    settings: Sequence[str]  # keys of the study's config
    is_shared: bool = False  # the module is then the package's, and is also told the `study`

    def path(self, study: str, name: str) -> str:
        return f"figures/{study}/{name}.png" if self.is_figure else f"tables/{study}/{name}.csv"


def figure(module: str, settings: Sequence[str] = (), **inputs: Any) -> Exhibit:
    return Exhibit(True, module, inputs, settings)


def table(module: str, settings: Sequence[str] = (), **inputs: Any) -> Exhibit:
    return Exhibit(False, module, inputs, settings)


def make(
    module: str,
    inputs: Mapping[str, str | Sequence[str]],
    settings: Mapping[str, Any],
    outputs: Sequence[Path],
) -> None:
    """Calls the function that the outputs are named for. CSV inputs reach it as one table."""
    function = getattr(import_module(f"partiforce.{module.replace('/', '.')}"), outputs[0].stem)
    call = partial(function, **settings, **{key: _load(paths) for key, paths in inputs.items()})
    if len(outputs) == 1:
        write_table(outputs[0], call())
    else:
        from partiforce.reporting.plotting import draw_to_files  # a table needs no Matplotlib

        draw_to_files(call, outputs)


def _load(paths: str | Sequence[str]) -> Any:
    listed = [Path(paths)] if isinstance(paths, str) else list(map(Path, paths))
    if not listed:
        return pd.DataFrame()
    if all(path.suffix == ".csv" for path in listed):
        return read_tables(listed)
    return listed[0] if isinstance(paths, str) else listed
