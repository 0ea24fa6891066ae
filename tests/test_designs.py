import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from partiforce.datasets.designs import cases_of
from partiforce.errors import InputError
from partiforce.spheroid.geometry import Body, centre_height
from partiforce.spheroid.motion import Motion
from partiforce.spheroid.study import STUDY

SPANS = {
    "re_s": {"from": 0.01, "to": 1000, "power": 0},
    "gap": {"from": 0.05, "to": 5, "power": 0},
    "alpha_h": [30],
    "alpha_v": {"from": -90, "to": 90},
}


def sampled(**sample):
    return cases_of([{"sample": sample, **SPANS}], STUDY, "own")


@given(st.integers(0, 10**6))
def test_random_curves_keep_within_the_limit_on_re(seed):
    cases = sampled(curves=3, points=4, seed=seed, at_most={"Re": 115})
    re_s, gap, alpha_h, alpha_v, ratio = np.transpose(cases)[:5]
    assert len({Body.of(case) for case in cases}) == 3
    assert (re_s * centre_height(gap, alpha_v, ratio) <= 115).all()
    assert (*set(alpha_h), *set(ratio)) == (30, 2)


def test_a_longer_sample_starts_with_the_shorter_so_that_its_solves_are_kept():
    first, more = sampled(curves=5, points=2), sampled(curves=20, points=2, skip=5)
    assert sampled(curves=25, points=2) == first + more


def test_a_sample_is_even_in_the_power_of_its_span():
    gaps = np.array(sampled(curves=63, points=1))[:, 1]
    assert np.sort(gaps) == pytest.approx(np.geomspace(0.05, 5, 65)[1:-1], rel=1e-3)


def test_a_span_with_no_logarithm_is_refused():
    block = {"sample": {"curves": 1, "points": 1}, **SPANS, "gap": {"from": 0, "to": 1, "power": 0}}
    with pytest.raises(InputError, match="cannot have power 0"):
        cases_of([block], STUDY, "own")


def test_a_sample_can_reach_the_ends_of_its_curves_on_every_listed_level():
    sample = {"curves": 2, "points": 3, "ends": True, "at_most": {"Re": 100}}
    cases = cases_of([{"sample": sample, **SPANS, "gap": [0.05, 5]}], STUDY, "own")
    re_s, gap, _, alpha_v, ratio = np.reshape(cases, (4, 3, -1)).T[:5]
    assert gap[0].tolist() == [0.05, 0.05, 5, 5]
    assert (re_s[0] == 0.01).all()
    assert (re_s * centre_height(gap, alpha_v, ratio))[-1] == pytest.approx(100, rel=2e-3)


def gaps(span):
    block = {"re_s": [1], "gap": span, "alpha_h": [0], "alpha_v": [0]}
    return [case.gap for case in cases_of([block], STUDY, "own")]


def test_a_step_gives_the_levels_as_they_would_be_typed():
    assert gaps({"from": 0.1, "to": 0.7, "step": 0.1}) == [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7]


@pytest.mark.parametrize(
    ("span", "message"),
    [
        ({"from": 0.1, "to": 1, "step": 0.2}, "whole number of steps"),
        ({"from": 1, "to": 0.1, "step": 0.1}, "whole number of steps"),
        ({"from": 0.1, "to": 1, "step": 1e-9}, "up to 10000"),
        ({"from": 0.1, "to": 1}, "gap needs a list of levels, or a step"),
    ],
)
def test_a_span_that_is_no_list_of_levels_is_refused(span, message):
    with pytest.raises(InputError, match=message):
        gaps(span)


@given(st.integers(0, 100), st.sampled_from([0, 30]))
def test_a_sample_in_the_slip_gives_that_slip_at_that_heading(seed, heading):
    body = {"gap": {"from": 0.02, "to": 50}, "alpha_h": [0], "alpha_v": [20]}
    motion = {"size": {"from": 1, "to": 100}, "slip": [0.5], "shear": {"from": -1, "to": 1}}
    sample = {"curves": 2, "points": 3, "ends": True, "seed": seed}
    cases = cases_of([{**body, **motion, "heading": [heading], "sample": sample}], STUDY, "own")
    x, _, z = np.transpose([Motion.of(case).stream for case in cases])
    assert np.hypot(x, z)[[0, 2, 3, 5]] == pytest.approx([0.5, 50] * 2, rel=1e-3)
    assert z / x == pytest.approx(np.tan(np.radians(heading)), abs=2e-3)
    assert 0 < max(case.re_s for case in cases) <= 10


def test_curves_on_one_body_draw_their_own_spins():
    body = {"gap": [0.5], "alpha_h": [0], "alpha_v": [0], "sample": {"curves": 4, "points": 2}}
    motion = {"size": {"from": 50, "to": 100}, "turning_z": {"from": -1, "to": 1}}
    assert len({case.spin_z for case in cases_of([body | motion], STUDY, "own")}) == 8
