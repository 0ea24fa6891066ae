import numpy as np
import pytest

from partiforce.numerics.continuation import Continuation
from partiforce.numerics.newton import NotConvergedError


class Parabola:
    """The branch state = parameter², found only from a guess within `reach` and below `end`."""

    def __init__(self, reach=np.inf, end=np.inf):
        self.reach, self.end, self.misses = reach, end, []

    def __call__(self, parameter, guess):
        self.misses.append(abs(guess[0] - parameter**2))
        if self.misses[-1] > self.reach or parameter > self.end:
            raise NotConvergedError
        return np.array([parameter**2])


@pytest.mark.parametrize("target", [3.0, -3.0])
def test_steps_shrink_until_the_guess_is_near_enough(target):
    branch = Continuation(Parabola(reach=1), 0.0, np.zeros(1), max_failures=20)
    assert branch.advance(target) == [9]
    assert branch.parameter == target


def test_no_solve_is_spent_on_the_present_parameter():
    solve = Parabola()
    assert Continuation(solve, 2.0, np.array([4.0])).advance(2.0) == [4]
    assert solve.misses == []


def test_a_lost_branch_stays_at_its_last_solution_and_says_where():
    branch = Continuation(Parabola(end=1.3), 0.0, np.zeros(1))
    with pytest.raises(NotConvergedError, match=r"lost beyond 1\.2"):
        branch.advance(2.0)
    assert branch.state == [branch.parameter**2]
    assert branch.advance(1.0) == [1]


@pytest.mark.parametrize(("degree", "miss"), [(0, 7), (1, 2), (2, 0)])
def test_the_guess_is_a_polynomial_of_the_given_degree(degree, miss):
    solve = Parabola()
    branch = Continuation(solve, 0.0, np.zeros(1), degree=degree)
    for target in (1.0, 2.0, 3.0, 4.0):
        branch.advance(target)
    assert solve.misses[-1] == pytest.approx(miss)


def test_nearly_equal_parameters_do_not_magnify_noise():
    guesses = []

    def noisy(parameter, guess):
        guesses.append(guess[0])
        return np.array([1e-6 * len(guesses)])

    branch = Continuation(noisy, 0.0, np.zeros(1), degree=2)
    for target in (1.0, 1.0 + 1e-12, 2.0, 3.0):
        branch.advance(target)
    assert np.abs(guesses).max() < 1e-3


def test_a_branch_can_turn_back_to_a_parameter_it_has_passed():
    branch = Continuation(Parabola(), 0.0, np.zeros(1), degree=2)
    assert [branch.advance(target)[0] for target in (1.0, 2.0, 1.0, 3.0)] == [1, 4, 1, 9]
