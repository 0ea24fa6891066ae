import numpy as np
import pytest
import references
from hypothesis import given
from hypothesis import strategies as st

from partiforce.viscoelastic import drag_correction, drag_force

RE, WI, SHARE = st.floats(1e-6, 1e5), st.floats(0, 1e3), st.floats(0, 1)


@given(RE, WI, SHARE, SHARE)
def test_chi_is_exactly_one_without_elasticity_and_sensible_anywhere(re, wi, zeta, alpha):
    assert drag_correction(re, 0, zeta, alpha).chi == 1
    assert drag_correction(re, wi, 0, alpha).chi == 1
    found = drag_correction(re, wi, zeta, alpha)
    assert 0.15 < found.chi < 2.5
    assert found.chi_low <= found.chi <= found.chi_high
    assert found.cd == pytest.approx(found.chi * drag_correction(re, 0, 0).cd)


def test_chi_follows_the_exact_series():
    wi, chi = zip(*references.OLDROYD_B_SERIES.items(), strict=True)
    assert drag_correction(0, wi, 0.5, 0).chi == pytest.approx(chi, abs=0.003)


@pytest.mark.parametrize(
    "case",
    [
        (1, 2, 0.5, 0),
        (1, 4, 0.5, 0),
        (1, 4, 0.5, 0.2),
        (1, 10, 0.5, 0.2),
        (50, 0.5, 0.5, 0),
        (50, 1, 0.9, 0.1),
    ],
)
def test_chi_is_that_of_the_prototype(case):
    assert drag_correction(*case).chi == pytest.approx(references.prototype_chi(*case), abs=0.003)


def test_the_newtonian_drag_from_stokes_flow_to_beyond_the_range():
    assert drag_correction([1e-9, 1], 0, 0).cd == pytest.approx(
        [24e9, references.SPHERE_CD_AT_RE_1], rel=1e-3
    )
    re = [50, 100, 1000, 10_000]
    found, clift = drag_correction(re, 0, 0), [references.CLIFT_CD[each] for each in re]
    assert found.cd[:2] == pytest.approx(clift[:2], rel=0.01)
    assert found.cd[2:] == pytest.approx(clift[2:], rel=0.3)
    assert found.in_range.tolist() == [True, True, False, False]


def test_the_force_follows_the_slip_and_is_stokess_as_that_vanishes():
    slip, fluid = np.array([0.03, 0, -0.04]), (0.01, 1200, 0.2, 0.3, 0.6, 0.1)
    cd = drag_correction(1200 * 0.05 * 0.01 / 0.2, 0.3 * 0.05 / 0.005, 0.6, 0.1).cd
    assert drag_force(slip, *fluid).force == pytest.approx(
        cd * 600 * 0.05 * slip * np.pi * 0.005**2
    )
    still = drag_force([0, 0, 0], *fluid)
    assert still.resistance == pytest.approx(3 * np.pi * 0.2 * 0.01)
    assert not still.force.any()
    assert still.in_range
