from math import factorial

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from partiforce.spheroid.geometry import DOMAINS
from partiforce.spheroid.solver.elements import PRISM
from partiforce.spheroid.solver.layout import Layout
from partiforce.spheroid.solver.mesh import make_mesh
from partiforce.spheroid.solver.quadrature import simplex_rule
from partiforce.spheroid.solver.space import Cells, Numbering
from partiforce.spheroid.study import STUDY


def cells_of(case, order, fineness=0.7):
    layout = Layout.of(STUDY.case(case), DOMAINS["paper"])
    numbering = Numbering(make_mesh(layout, fineness))
    return numbering, [Cells(numbering, element, order) for element in numbering.mesh.cells]


@pytest.mark.parametrize("vertices", [2, 3, 4])
@pytest.mark.parametrize("degree", [6, 8])
def test_a_rule_integrates_every_monomial_of_its_degree(vertices, degree):
    points, weights = simplex_rule(vertices, degree)
    for powers in np.ndindex(*[degree + 1] * vertices):
        if sum(powers) == degree:
            exact = np.prod([*map(factorial, powers)]) * factorial(vertices - 1)
            found = weights @ (points**powers).prod(axis=1)
            assert found == pytest.approx(exact / factorial(degree + vertices - 1), rel=1e-9)


@settings(max_examples=25)
@given(st.floats(0.02, 5), st.floats(0, 90), st.floats(0, 180), st.floats(0.25, 4))
@example(0.02, 40, 50, 4)
@example(0.02, 90, 0, 4)
@example(0.02, 0, 90, 0.25)
def test_the_mesh_fills_the_box_around_the_body(gap, alpha_h, alpha_v, ratio):
    numbering, groups = cells_of((1, gap, alpha_h, alpha_v, ratio), 4)
    mesh = numbering.mesh
    low, high = mesh.layout.corners
    volume = sum(own.weights.sum(dtype=float) for own in groups)
    hole = np.pi / (12 if mesh.layout.is_mirrored else 6)
    assert np.prod(high - low) - volume == pytest.approx(hole, rel=5e-3)
    assert mesh.quality > 0


def test_a_stretched_mesh_fills_the_same_box():
    _, groups = cells_of((1, 0.5, 0, 0, 1, 5), 4)
    low, high = DOMAINS["paper"].corners(half=True)
    assert sum(own.weights.sum() for own in groups) == pytest.approx(np.prod(high - low), rel=3e-3)


@pytest.mark.parametrize("order", [3, 4])
def test_any_coefficients_make_a_continuous_function(order):
    """Only then does a gradient integrate to nothing, where the function is zero all round."""
    numbering, groups = cells_of((1, 0.3, 30, 40, 2), order)
    mesh, count = numbering.mesh, numbering.counts[order]
    faces = [mesh.depths == 1, *np.hstack([mesh.points == own for own in mesh.layout.corners]).T]
    inside = ~np.any([numbering.within(face) for face in faces], axis=0)[:count]
    near = np.zeros(count, dtype=bool)
    near[numbering.numbers[PRISM][: PRISM.count(order)]] = True
    for chosen in inside, inside & near:
        w = (np.random.default_rng(0).normal(size=(3, count)) * chosen).astype(np.float32)
        parts = np.concatenate([(own.gradients(w) * own.weights).sum(axis=2) for own in groups], -1)
        assert abs(parts.sum(axis=-1)).max() < 2e-5 * abs(parts).sum(axis=-1).max()
