"""Making one figure or table of the report."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import pandas as pd

from partiforce.io.csv_files import read_tables, write_table


def make(
    function: str,
    inputs: Mapping[str, str | Sequence[str]],
    keywords: Mapping[str, Any],
    outputs: Sequence[Path],
) -> None:
    """Calls `module:function`. The CSV files of one input reach it as one table."""
    loaded = {key: _load(paths) for key, paths in inputs.items()}
    call = partial(resolve_name(function), **keywords, **loaded)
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
