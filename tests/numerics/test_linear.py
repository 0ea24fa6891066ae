from functools import partial
from importlib.util import find_spec

import numpy as np
import pytest
from scipy import sparse

from partiforce.numerics import linear

needs_pardiso = pytest.mark.skipif(not find_spec("pypardiso"), reason="PARDISO needs x86")
DOUBLE = partial(linear.Pardiso, single_precision=False, matching=True)
SINGLE = partial(linear.Pardiso, single_precision=True, matching=False)


@pytest.mark.parametrize(
    ("make", "accuracy"),
    [
        (linear.SuperLU, 1e-10),
        pytest.param(DOUBLE, 1e-10, marks=needs_pardiso),
        pytest.param(SINGLE, 1e-4, marks=needs_pardiso),
    ],
)
def test_one_solver_serves_new_values_and_new_patterns(make, accuracy):
    solver, rng = make(), np.random.default_rng(0)
    for size, shift in [(200, 5), (200, 9), (50, 5)]:
        noise = sparse.random_array((size, size), density=0.02, random_state=size)
        matrix = sparse.csr_array(noise + shift * sparse.eye_array(size))
        exact = rng.normal(size=size)
        solver.factorise(matrix)
        assert solver.solve(matrix @ exact) == pytest.approx(exact, abs=accuracy)


def test_superlu_serves_without_pardiso(monkeypatch):
    monkeypatch.setattr(linear, "find_spec", lambda name: None)
    solver = linear.direct_solver()
    assert isinstance(solver, linear.SuperLU)
    with pytest.raises(linear.FactorisationError):
        solver.factorise(sparse.csr_array(np.ones((2, 2))))
