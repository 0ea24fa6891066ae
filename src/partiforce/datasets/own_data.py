"""A user's own table of results, made fit to stand in for a dataset or be compared with one."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import get_args

import numpy as np
import pandas as pd

from partiforce.errors import InputError
from partiforce.io.case_tables import CaseTable, read_cases
from partiforce.registry import find_study
from partiforce.study import RECORD_COLUMNS, Status, Study

_TEXTS = {
    "status": "unchecked",
    "message": "",
    "solver": "own",
    "domain": "not stated",
    "solver_version": "",
}


def read_own_dataset(path: Path, study: str | Study, required: Sequence[str]) -> pd.DataFrame:
    """It needs the study's inputs and the `required` outputs. A row without them is `failed`.

    It prints which columns it read. A `Study` in place of a name may have other ranges.
    """
    study = find_study(study) if isinstance(study, str) else study
    given = read_cases(path, study)
    derived = {limit.quantity.name.lower(): limit.compute(given.inputs) for limit in study.limits}
    names = (*study.outputs, *RECORD_COLUMNS)
    found = given.find(name for name in names if name not in derived)  # such as Re
    for name in required:
        if name not in found:
            raise InputError(f"{path}: column {name} is missing")
    table = with_results(given, found).assign(**derived)
    table.loc[table[list(required)].isna().any(axis=1), "status"] = "failed"
    print(given.report(found))
    return table[[*study.shown(given.inputs), *names]].assign(file=path.name)


def with_results(given: CaseTable, found: Mapping[str, int]) -> pd.DataFrame:
    """The table's inputs, the results at these positions, and blanks for a dataset's others."""
    blanks = dict.fromkeys((*given.study.outputs, *RECORD_COLUMNS), np.nan) | _TEXTS
    table = pd.DataFrame({**given.inputs, **blanks})
    for name, position in found.items():
        if name in _TEXTS:
            cells = given.cells.iloc[:, position].str.strip()
            table[name] = np.asarray(cells.replace("", _TEXTS[name]))
        else:
            table[name] = given.numbers(position)
    table["status"] = table["status"].str.lower()
    for status in set(table["status"]).difference(get_args(Status)):
        raise InputError(
            f"{given.path}: status {status!r} is not one of {', '.join(get_args(Status))}; "
            "use those, or rename the column note_status"
        )
    return table
