"""Time and memory of the paper's 720 spheroid cases, error estimates included."""

from measure import datasets_of, sweep_options, timed_sweep

options = sweep_options(__doc__)
dataset = datasets_of("spheroid")["spheroid"]
table = timed_sweep(dataset.study, dataset.cases, dataset.settings, options.jobs, options.store)
print(
    f"estimated error of cd: median {table['error'].median():.3%}, most {table['error'].max():.3%}"
)
