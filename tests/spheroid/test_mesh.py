import ngsolve as ng
import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from partiforce.spheroid.geometry import DOMAINS, Body
from partiforce.spheroid.solver.mesh import make_mesh, quality


@settings(max_examples=12)
@given(st.floats(0.05, 5), st.floats(0, 90), st.floats(0, 180), st.floats(1, 4))
@example(0.05, 40, 50, 4)
@example(0.05, 90, 0, 4)
def test_the_mesh_fills_the_box_around_the_body(gap, alpha_h, alpha_v, ratio):
    body, box = Body(gap, alpha_h, alpha_v, ratio), DOMAINS["paper"]
    mesh = make_mesh(body, box, 1.0)
    low, high = box.corners(half=body.is_symmetric)
    hole = np.pi / (12 if body.is_symmetric else 6)
    assert np.prod(high - low) - ng.Integrate(1, mesh, order=6) == pytest.approx(hole, rel=2e-3)
    wall = ng.Integrate(1, mesh, definedon=mesh.Boundaries("wall"))
    assert wall == pytest.approx(np.prod((high - low)[[0, 2]]))
    assert quality(mesh) > 0
