"""One case from cold, at Re = 1 and Wi = 2: a new worker, an empty store, and its error."""

from measure import timed_sweep

from partiforce.viscoelastic.study import STUDY

for fluid, alpha in {"Oldroyd-B": 0.0, "Giesekus": 0.2}.items():
    print(fluid)
    timed_sweep(STUDY, [(1.0, 2.0, 0.5, alpha, 0.0)], STUDY.settings(), jobs=1)
