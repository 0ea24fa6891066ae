"""The choice of model, on flows that owe nothing to the kernels. The radius is 1, and B₁ is 1."""

import re

import numpy as np
import pytest
from active import flows
from active.flows import blake, noise

from partiforce.active import infer
from partiforce.active.cases import random_swimmers
from partiforce.active.fit import least_squares
from partiforce.active.fit.tiles import Background
from partiforce.active.kernels import GAUSSIAN, swimmers_of

AXIS = np.arange(-8, 8, 0.32)
POINTS = AXIS + 1j * AXIS[:, None]
CENTRE, AHEAD = 0.12 - 0.08j, np.exp(1j * np.radians(30))
OWN = CENTRE, 30, 1, -2, 1
SQUIRMER = blake(POINTS, *OWN)


def fit(field, level=0.03, radius=1, points=POINTS, seed=0, **options):
    spoil = level * np.sqrt(np.nanmean(np.abs(field) ** 2))
    field = field + spoil * noise(np.random.default_rng(seed), field.shape)
    return infer(points.real, points.imag, field.real, field.imag, radius, **options)


def assert_holds(found, within=0.03, **truth):
    """Each truth is within three standard errors, which are small."""
    for name, true in truth.items():
        (value,), (error,) = getattr(found, name), getattr(found, f"{name}_se")
        assert abs(value - true) < 3 * error < 3 * within * abs(true), name


def spin(centre, torque):
    return 1j * torque * (POINTS - centre) / (8 * np.pi * np.abs(POINTS - centre) ** 3)


def forces(*each):
    """Each as a place and a force in the swimmer's own axes, and the radius that is masked."""
    flow = flows.point_forces(POINTS, *((CENTRE + AHEAD * at, AHEAD * f) for at, f, _ in each))
    masks = [np.abs(POINTS - CENTRE - AHEAD * at) < radius for at, _, radius in each]
    return np.where(np.any(masks, axis=0), np.nan, flow)


MODES = {"b1": 1, "b2": -2}
SIDE = np.where(POINTS.imag > -2, flows.wall_flow(POINTS, *OWN, 1.92, (0, 1.0, 0)), np.nan)
MODELS = {
    "sphere": (SQUIRMER, MODES),
    "sphere + force": (
        SQUIRMER + flows.dragged_sphere(POINTS, CENTRE, -0.07j, 1),
        {**MODES, "force_y": -0.07 * 6 * np.pi},
    ),
    "sphere + torque": (SQUIRMER + spin(CENTRE, 40), {**MODES, "torque": 40}),
    "sphere + tilt": (flows.tilted_blake(POINTS, *OWN, 25), {**MODES, "tilt": 25}),
    "sphere + wall": (
        SQUIRMER + flows.wall_flow(POINTS, *OWN, 1.5),
        {**MODES, "wall_distance": 1.5},
    ),
    "sphere + side wall": (SQUIRMER + SIDE, {**MODES, "wall_distance": 1.92}),
    "circle": (flows.blakes_circle(POINTS, *OWN), {**MODES, "stresslet": -8 * np.pi}),
    "hele-shaw": (flows.blakes_circle(POINTS, CENTRE, 30, 1, 0, 1), {"source_dipole": np.pi}),
    "three forces": (
        forces((0, 1, 0.8), (1.3 + 1.2j, -0.5, 0.4), (1.3 - 1.2j, -0.5, 0.4)),
        {"stresslet": 1.3, "spread": 1.2},
    ),
}


@pytest.mark.parametrize("model", MODELS)
def test_the_default_names_the_model_and_its_measures(model):
    flow, truth = MODELS[model]
    found = fit(flow)
    assert (found.model.tolist(), found.warning.tolist()) == ([model], [""])
    assert_holds(found, theta=30, **truth)
    assert re.search(r"ahead of [\w-]+ by \d+ in BIC", found.notes[0])


@pytest.mark.parametrize(("length", "sign"), [(2.5, -1), (4, 1), (6, -1)])
def test_two_opposite_forces_of_any_length_are_one_swimmer(length, sign):
    found = fit(forces((length / 2, -sign, 1), (-length / 2, sign, 0.4)), 0.1)
    assert found.model.tolist() == ["force pair"]
    assert_holds(found, stresslet=sign * length, length=length)


def test_a_steep_pusher_is_not_taken_for_a_level_puller():
    assert_holds(fit(flows.tilted_blake(POINTS, *OWN, 45)), theta=30, tilt=45, **MODES)


def test_multipoles_serve_where_no_model_does():
    tips = [(0.8 * np.exp(1j * angle), -0.25) for angle in (-1.3, -0.3, 0.3, 1.3)]
    own = [
        (-0.5 + 0.6j, 0.5),
        (-0.5 - 0.6j, 0.5),
        *tips,
        (0.9j, 1j),
        (-0.9j, -1j),
        (0.9, -3),
        (-0.9, 3),
    ]
    flow = forces((0, 0, 1.1), *((at, force, 0) for at, force in own))
    tensor = -sum(at * force for at, force in own).real
    for found in (fit(flow, at=(CENTRE.real, CENTRE.imag)), fit(flow, flow="3d")):
        assert_holds(found, 0.05, stresslet=tensor)


@pytest.mark.parametrize("flow", ["auto", "3d"])
def test_a_reversed_v_is_found_and_said(flow):
    found = fit(SQUIRMER.conj(), flow=flow)
    assert_holds(found, theta=30, **MODES)
    assert found.v_reversed.all()
    assert "v was reversed" in found.notes[1]


def test_each_swimmer_has_its_own_radius_and_extras():
    flow = (
        blake(POINTS, -4 - 3j, 30, 1, -2, 0.9)
        + spin(-4 - 3j, 10)
        + blake(POINTS, 3 + 4j, 200, 1, 3, 1.3)
    )
    found = fit(flow, radius=None)
    assert found.model.tolist() == ["sphere + torque", "sphere"]
    assert [*found.radius, *found.b2] == pytest.approx([0.9, 1.3, -2, 3], rel=0.02)


def test_a_radius_that_the_flow_contradicts_is_replaced_unless_it_is_held():
    found = fit(SQUIRMER, radius=0.9)
    assert_holds(found, radius=1, **MODES)
    assert "check --radius" in found.warning[0]
    held = fit(SQUIRMER, radius=0.9, radius_error=0)
    assert held.radius == pytest.approx(0.9)
    assert held.warning[0]


def test_a_radius_that_the_flow_does_not_fix_is_said_to_be_so():
    neutral = blake(POINTS, CENTRE, 30, 1, 0, 1)
    found = fit(neutral, radius=None)
    assert found.radius_from.tolist() == ["unknown"]
    assert np.isnan([found.radius, found.b1]).all()
    assert "does not fix the radius" in found.notes[1]
    # B₁ is the source dipole over the radius cubed.
    assert fit(neutral, radius_error=0.1).b1_se == pytest.approx(0.3, rel=0.2)


def test_a_wall_that_noise_hides_is_within_the_errors():
    flow = SQUIRMER + flows.wall_flow(POINTS, *OWN, 2)
    fits = [fit(flow, 1.0, seed=seed, flow="3d") for seed in range(10)]
    assert sum(abs(each.b2[0] + 2) < 1.96 * each.b2_se[0] for each in fits) >= 9


@pytest.mark.parametrize("level", [0.03, 0.5])
def test_a_flow_that_no_model_has_is_warned_of(level):
    offsets = (POINTS - CENTRE) / AHEAD
    found = fit(SQUIRMER + 0.3 * AHEAD * offsets**4 / np.abs(offsets) ** 7, level)
    assert "more than noise" in found.warning[0]
    assert found.misfit[0] > 0.05


def test_scattered_vectors_serve_as_a_grid_does():
    points = np.random.default_rng(1).uniform(-8, 8, (2500, 2)) @ [1, 1j]
    found = fit(blake(points, *OWN), points=points)
    assert_holds(found, theta=30, **MODES)
    assert found.theta_se == pytest.approx(fit(SQUIRMER).theta_se, rel=0.3)


@pytest.mark.parametrize("window", [None, 1.0])
def test_windows_as_wide_as_the_radius_are_allowed_for(window):
    axis = np.arange(-5, 5, 0.5)
    points = axis + 1j * axis[:, None]
    flow = flows.through_windows(lambda at: blake(at, *OWN), points, 1.0)
    found = fit(flow, points=points, window=window)
    assert_holds(found, 0.1, theta=30, **MODES)
    assert found.window == pytest.approx(1, rel=0.1)


@pytest.mark.parametrize(
    ("flow", "options", "words"),
    [
        (flows.dragged_sphere(POINTS, CENTRE, 1, 1), {}, "a force or a torque.*--at 0.1"),
        (SQUIRMER, {"flow": "hele-shaw"}, "best model leaves .*--flow 3d"),
    ],
    ids=["a sinking bead", "the wrong flow"],
)
def test_a_rejected_place_has_its_reason_and_an_option(flow, options, words):
    found = fit(flow, **options)
    assert len(found) == 0
    assert re.search(words, found.notes[0])


def test_a_sinking_bead_is_reported_if_a_force_is_asked_for():
    found = fit(flows.dragged_sphere(POINTS, CENTRE, -1j, 1), force=True)
    assert_holds(found, force_y=-6 * np.pi)
    assert found.ambiguous.all()


@pytest.mark.parametrize("flow", ["3d", "2d", "hele-shaw"])
def test_at_names_the_flow_and_gives_its_multipoles(flow):
    field, strengths = {
        "3d": (SQUIRMER, {"stresslet": -8 * np.pi, "source_dipole": 4 / 3 * np.pi}),
        "2d": (MODELS["circle"][0], {"stresslet": -8 * np.pi, "source_dipole": np.pi}),
        "hele-shaw": MODELS["hele-shaw"],
    }[flow]
    found = fit(field, radius=None, at=(CENTRE.real, CENTRE.imag))
    assert found.flow.tolist() == [flow]
    assert_holds(found, 0.1, theta=30, **strengths)
    assert found.explained > 0.99


def test_at_answers_even_where_there_is_only_noise():
    found = fit(noise(np.random.default_rng(2), POINTS.shape), at=(1, 2), flow="3d")
    assert [*found.x, *found.y] == pytest.approx([1, 2])
    assert found.explained < 0.02
    assert abs(found.stresslet) < 3 * found.stresslet_se


def test_tiles_give_the_fit_that_the_whole_jacobian_does(monkeypatch):
    rng, axis = np.random.default_rng(3), np.arange(-128.0, 128, 4)
    rows = random_swimmers(16, rng, 256) - [128, 128, 0, 0, 0]
    points, truth = (axis + 1j * axis[:, None]) / 8, swimmers_of(GAUSSIAN, rows, 8)
    flow = sum(each.flow(points) for each in truth) + 5 * noise(rng, points.shape)
    background, results = Background(3, np.array([16, 16])), []
    for many in (16, 17):
        monkeypatch.setattr(least_squares, "_MANY", many)
        problem = least_squares.Problem(points, flow, background)
        solution = problem.solve(truth, background.none, 0.1, 0.1)
        errors = [*map(least_squares.standard_errors, problem.covariances(solution))]
        results.append(([[s.values[name] for name in s.free] for s in solution.swimmers], errors))
    (tiled, tiled_errors), (whole, errors) = np.array(results)
    assert np.abs((tiled - whole) / errors).max() < 0.02
    assert tiled_errors == pytest.approx(errors, rel=1e-3)
