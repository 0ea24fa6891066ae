import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from partiforce.datasets.solvers import foam_solver
from partiforce.openfoam.estimate import COARSENING
from partiforce.openfoam.options import FoamOptions

SIZES = COARSENING ** np.arange(3)


def weights(study):
    return foam_solver(study, "openfoam", FoamOptions()).recipe.weights


@pytest.mark.parametrize("study", ["spheroid", "viscoelastic"])
@given(error=st.floats(3e-3, 0.1), sign=st.sampled_from([-1, 1]), order=st.floats(1.7, 2.3))
def test_an_error_near_the_second_order_is_covered_and_not_by_much(study, error, sign, order):
    assert error < weights(study).error(*(1 + sign * error * SIZES**order)) < 4 * error


def test_a_first_order_error_in_the_polymers_drag_is_covered():
    assert weights("viscoelastic").error(*(1 + 0.01 * SIZES)) > 0.01


def test_two_meshes_that_agree_by_luck_do_not_hide_the_error():
    # OpenFOAM's drags at Re 3, Wi 3.5, ζ 0.6, α 0.15, where it is 0.42% from the embedded solver.
    assert weights("viscoelastic").error(8.40859, 8.41263, 8.37862) > 0.0042 * 8.40859
