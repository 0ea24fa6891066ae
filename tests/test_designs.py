import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from partiforce.datasets.designs import cases_of
from partiforce.errors import InputError
from partiforce.spheroid.geometry import centre_height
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
    re_s, gap, alpha_h, alpha_v, ratio = np.transpose(cases)
    assert len({case[1:] for case in cases}) == 3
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
