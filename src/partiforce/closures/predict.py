"""A closure, evaluated at each row of a user's table."""

from dataclasses import replace
from pathlib import Path

import pandas as pd

from partiforce.errors import InputError
from partiforce.io.case_tables import read_cases
from partiforce.io.files import check_writable
from partiforce.registry import find_closure, find_study


def predict_file(study_name: str, source: Path, target: Path) -> pd.DataFrame:
    study, closure = find_study(study_name), find_closure(study_name)
    unknown = study.columns[len(closure.columns) :]  # inputs of the solver alone
    check_writable(target)
    given = read_cases(source, replace(study, columns=(*closure.columns, *unknown), limits=()))
    for column in unknown:
        if (given.inputs[column.name] != column.default).any():
            reason = f"the closure is for {column.name} = {column.default:g} only; use simulate"
            raise InputError(f"{source}: {reason}")
    print(given.report())
    results = pd.DataFrame(closure.predict(*(given.inputs[name] for name in closure.inputs)))
    given.write(target, results)
    return results
