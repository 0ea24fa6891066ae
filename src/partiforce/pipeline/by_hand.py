"""For users who run the cases themselves: writing them all, and collecting what has finished."""

from itertools import filterfalse
from pathlib import Path

from partiforce.datasets.simulate import write_results
from partiforce.pipeline.plan import Plan
from partiforce.sweep import tabulate


def write_cases(plan: Plan) -> None:
    for name in filterfalse(plan.is_fixed, plan.names()):
        solver = plan.foam(plan.study_of(name))
        cases = plan.unsolved(plan.dataset(name, solver.name))
        for case in cases:
            solver.write(case)
        if cases:
            print(f"{name}: cases are in {solver.directory(cases[0], 1).parent}")
            print(solver.forecast(cases))


def collect_cases(plan: Plan, results: Path) -> None:
    """Stores the rows of the finished cases, and writes each table as far as it goes."""
    for name in filterfalse(plan.is_fixed, plan.names()):
        solver = plan.foam(plan.study_of(name))
        dataset = plan.dataset(name, solver.name)
        store = plan.store(dataset)
        for case in dataset.study.distinct(dataset.cases):
            stored = store.get(case)
            # An unchecked row may since have got its coarser mesh.
            if stored is None or stored.status in ("failed", "unchecked"):
                solution = solver.collect(case, dataset.settings)
                if solution.status != "failed" or not store.is_solved(case):
                    store.put(case, solution)
        target = results / "datasets" / solver.name / "collected" / f"{name}.csv"
        table = write_results(target, dataset.study, dataset.cases, tabulate(dataset.cases, store))
        print(f"{target}: {table['status'].value_counts().to_dict()}")
