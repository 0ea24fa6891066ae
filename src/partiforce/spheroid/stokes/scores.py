"""The closures' errors on solved rows, as a user meets them: about the centre."""

from collections.abc import Sequence

import numpy as np

from partiforce import spheroid
from partiforce.numerics.arrays import Array
from partiforce.spheroid.stokes import flows
from partiforce.spheroid.stokes.body import Body
from partiforce.spheroid.stokes.far import spin_of
from partiforce.spheroid.stokes.rows import Rows, as_array, solved_loads, solved_matrix, stacked


def errors(rows: Rows) -> dict[str, Array]:
    """Relative errors, with a first axis for the rows."""
    body, solved = Body.of_rows(rows), solved_matrix(rows)
    found = spheroid.resistance(rows["gap"], 0, rows["alpha_v"], rows["aspect_ratio"])
    upper = np.triu_indices(6)
    # An entry that symmetry makes zero would flatter the score.
    is_free = np.isin(upper[0], (0, 1, 5)) == np.isin(upper[1], (0, 1, 5))
    mobility = _scaled_errors(*map(np.asarray, np.linalg.inv([found.matrix, solved])))
    return {
        "matrix": _scaled_errors(found.matrix, solved)[:, *upper][:, is_free],
        "mobility": mobility.max(axis=(1, 2)),
        "strain": _strain_errors(rows, body, solved, found.strain),
        "fixed in shear": _fixed_errors(rows, body, sum(flows.SHEARS, ())),
        "fixed in other flows": _fixed_errors(rows, body, sum(flows.CURVED, ())),
    }


def _scaled_errors(found: Array, solved: Array) -> Array:
    sizes = np.sqrt(np.einsum("nii->ni", solved))
    return np.asarray(abs(found - solved) / (sizes[:, :, None] * sizes[:, None]))


def _strain_errors(rows: Rows, body: Body, matrix: Array, strain: Array) -> Array:
    """Of each body's worst entry. In place of a strain's own resistance stands a rotation's, or
    the least that its loads imply."""
    sizes, worst = np.sqrt(np.einsum("nii->ni", matrix)), []
    for flow in sum(flows.STRAINS + flows.SHEARS, ()):
        if flow in flows.STRAIN_RATES:
            velocity, gradient = flows.strain_velocity(flow, body.shape), flows.STRAIN_RATES[flow]
        else:
            velocity, gradient = flows.at_centre(flow, body.height)
        rigid = stacked([*velocity, *spin_of(gradient)])
        rate = as_array(gradient, body)
        solved = solved_loads(rows, flow) - np.einsum("nij,nj->ni", matrix, rigid)
        error = np.einsum("nijk,njk->ni", strain, rate) - solved
        scale = sizes[:, 3:].max(axis=1) * abs(rate).max(axis=(1, 2))
        scale = np.maximum(scale, (abs(solved) / sizes).max(axis=1))
        worst.append((abs(error) / sizes).max(axis=1) / scale)
    return np.asarray(np.max(worst, axis=0))


def _fixed_errors(rows: Rows, body: Body, names: Sequence[str]) -> Array:
    """Of each body's worst flow. Torques count over the longest semi-axis. The error is measured
    against the loads, or the drag at the flow's speed at that distance from the centre."""
    shape, worst = body.shape, []
    arm = shape.across * np.maximum(shape.aspect_ratio, 1)
    units = stacked([1, 1, 1, arm, arm, arm])
    for flow in names:
        velocity, gradient = flows.at_centre(flow, body.height)
        found = spheroid.force_and_torque(
            stacked([shape.cos, shape.sin, 0]),
            (0, 1, 0),
            body.height,
            diameter=1,
            aspect_ratio=shape.aspect_ratio,
            density=1e-20,
            viscosity=1,
            fluid_velocity=velocity,
            velocity_gradient=as_array(gradient, body),
        )
        solved = solved_loads(rows, flow) / units
        error = np.linalg.norm(np.hstack([found.force, found.torque]) / units - solved, axis=1)
        least = body.far.drag * (0 if any(velocity) else arm)
        worst.append(error / np.maximum(np.linalg.norm(solved, axis=1), least))
    return np.asarray(np.max(worst, axis=0))
