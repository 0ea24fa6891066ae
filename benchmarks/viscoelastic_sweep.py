"""Time and memory of the viscoelastic datasets, error estimates included.

Oldroyd-B rows above Wi = 5 are timed apart, and their curves start again from Wi = 0.
"""

from measure import datasets_of, sweep_options, timed_sweep

FLUIDS = "oldroyd_b", "giesekus"

options = sweep_options(__doc__)
datasets = [
    datasets_of("viscoelastic")[f"{fluid}{part}"] for fluid in FLUIDS for part in ("", "_blind")
]
cases = [case for dataset in datasets for case in dataset.cases]
hard = {case for case in cases if case.wi > 5 and not case.alpha}
parts = {
    "Giesekus, Oldroyd-B up to Wi = 5, and the blind sets": [c for c in cases if c not in hard],
    "Oldroyd-B above Wi = 5": sorted(hard),
}
for name, part in parts.items():
    print(name)
    table = timed_sweep(datasets[0].study, part, datasets[0].settings, options.jobs, options.store)
    print(f"estimated error: median {table['error'].median():.3%}, most {table['error'].max():.3%}")
