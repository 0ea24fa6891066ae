"""A user's own table of results, made fit to stand in for a dataset or be compared with one."""

from collections.abc import Sequence
from pathlib import Path
from typing import get_args

import numpy as np
import pandas as pd

from partiforce.errors import InputError
from partiforce.io.case_tables import read_cases, read_numbers
from partiforce.registry import find_study
from partiforce.study import RECORD_COLUMNS, Status


def read_own_dataset(path: Path, study_name: str, required: Sequence[str]) -> pd.DataFrame:
    """It needs the study's inputs and the `required` outputs. A row without them is `failed`."""
    study = find_study(study_name)
    given = read_cases(path, study)
    results = given.old_results
    for name in set(required).difference(results.columns):
        raise InputError(f"{path}: column {name} is missing")
    table = pd.DataFrame(given.inputs)
    for name in (*study.outputs, "error", "tolerance"):
        table[name] = read_numbers(path, results, name) if name in results else np.nan
    for limit in study.limits:  # such as Re, which follows from the inputs
        inputs = {name: table[name].to_numpy() for name in study.inputs}
        table[limit.quantity.name.lower()] = limit.compute(inputs)

    texts = {"status": "unchecked", "message": "", "solver": "own", "domain": "not stated"}
    for name, default in texts.items():
        cells = results[name].str.strip().replace("", default) if name in results else default
        table[name] = np.asarray(cells)
    table["status"] = table["status"].str.lower()
    for status in set(table["status"]).difference(get_args(Status)):
        raise InputError(f"{path}: status {status!r} is not one of {', '.join(get_args(Status))}")
    table.loc[table[list(required)].isna().any(axis=1), "status"] = "failed"
    return table[[*study.inputs, *study.outputs, *RECORD_COLUMNS]].assign(file=path.name)
