from dataclasses import dataclass

import numpy as np
import pytest
from scipy.sparse import csr_array, diags_array

from partiforce.numerics.linear import SuperLU, direct_solver
from partiforce.numerics.newton import Newton, NotConvergedError

POINTS = 99


@dataclass
class Bratu:
    """−u″ = load·exp(u) with u = 0 at both ends, which has no solution beyond load = 3.51."""

    load: float
    stiffening: float = 1.0  # makes the Jacobian wrong

    def _laplacian(self):
        bands = diags_array([-1.0, 2.0, -1.0], offsets=[-1, 0, 1], shape=(POINTS, POINTS))
        return bands * (POINTS + 1) ** 2

    def residual(self, state):
        with np.errstate(over="ignore"):
            return self._laplacian() @ state - self.load * np.exp(state)

    def jacobian(self, state):
        exact = self._laplacian() - diags_array(self.load * np.exp(state))
        return csr_array(self.stiffening * exact)

    def scale_update(self, update):
        return update / np.sqrt(POINTS)

    def residual_size(self, residual):
        return np.abs(residual).max() / self.load


def newton(solver=None):
    return Newton(solver or direct_solver(), tolerance=1e-9, residual_tolerance=1e-6)


@pytest.mark.parametrize("solver", [SuperLU, lambda: direct_solver(single_precision=True)])
def test_it_finds_the_exact_solution(solver):
    # u = 2 log(cosh b / cosh(2b(x − ½))) solves it for load = 8b²/cosh²b.
    b, x = 0.8, np.linspace(0, 1, POINTS + 2)[1:-1]
    state = newton(solver()).solve(Bratu(8 * b**2 / np.cosh(b) ** 2), np.zeros(POINTS))
    assert state == pytest.approx(2 * np.log(np.cosh(b) / np.cosh(2 * b * (x - 0.5))), abs=2e-4)


def test_neighbouring_systems_share_a_factorisation():
    method, state = newton(), np.zeros(POINTS)
    for load in np.linspace(1, 2, 11):
        state = method.solve(Bratu(load), state)
    assert method.factorisations == 1


def test_a_stale_jacobian_with_tiny_updates_is_not_taken_for_convergence():
    method = newton()
    exact = method.solve(Bratu(1.0), np.zeros(POINTS))
    method.solver.factorise(Bratu(1.0, stiffening=1e12).jacobian(exact))
    system = Bratu(2.0)
    assert system.residual_size(system.residual(method.solve(system, exact))) < 1e-6


def test_it_gives_up_where_there_is_no_solution_and_still_works_afterwards():
    method = newton()
    with pytest.raises(NotConvergedError):
        method.solve(Bratu(4.0), np.zeros(POINTS))
    assert method.factorisations <= method.max_factorisations
    assert method.solve(Bratu(1.0), np.zeros(POINTS)).max() == pytest.approx(0.1405, abs=1e-4)


@pytest.mark.parametrize("solver", [SuperLU, direct_solver])
def test_a_singular_jacobian_is_a_failure_to_converge(solver):
    with pytest.raises(NotConvergedError), np.errstate(all="ignore"):
        newton(solver()).solve(Bratu(1.0, stiffening=0.0), np.zeros(POINTS))
