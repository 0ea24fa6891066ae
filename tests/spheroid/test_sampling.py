import h5py
import meshio
import numpy as np
import pytest

from partiforce.field_files import read_hdf5
from partiforce.spheroid import simulate
from partiforce.spheroid.geometry import DOMAINS, Body


@pytest.mark.parametrize("alphas_h", [[0], [30, -30]])
def test_saved_fields_are_the_flows_of_their_rows(tmp_path, alphas_h):
    options = {"domain": "paper", "tolerance": 0.02, "store": tmp_path / "store"}
    rows = simulate([[2]], 0.5, alphas_h, 45, fields=tmp_path / "fields", **options)
    assert rows.cs.shape == rows.status.shape == (1, len(alphas_h))
    assert rows.cs.sum() == 0
    paths = list((tmp_path / "fields").glob("*.h5"))
    assert len(paths) == len(alphas_h)

    for path in paths:
        with h5py.File(path) as file:
            body = Body(0.5, file.attrs["alpha_h"], 45, 2)
        field = read_hdf5(path)
        points, velocity = field.points, field.values["velocity"]
        radii = np.linalg.norm((points - body.centre) @ np.linalg.inv(body.axes), axis=1)
        assert radii.min() == pytest.approx(1, abs=2e-3)
        assert abs(velocity[(radii < 1.002) | (points[:, 1] == 0)]).max() < 2e-3
        at_inlet = np.isclose(points[:, 0], -15)
        assert velocity[at_inlet, 0] == pytest.approx(points[at_inlet, 1])

        volumes = np.linalg.det(points[field.cells[:, 1:]] - points[field.cells[:, :1]]) / 6
        low, high = DOMAINS["paper"].corners(half=False)
        assert volumes.min() > 0
        assert np.prod(high - low) - volumes.sum() == pytest.approx(np.pi / 6, rel=0.03)
        assert np.array_equal(
            meshio.read(path.with_suffix(".vtu")).point_data["velocity"], velocity
        )
