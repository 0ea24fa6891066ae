import pytest

from partiforce.io import weights


@pytest.mark.parametrize("study", ["spheroid", "viscoelastic", "active"])
def test_the_shipped_weights_match_their_manifest(tmp_path, study):
    shipped = weights.shipped_directory(study)
    weights.promote((path for path in shipped.iterdir() if path.name != "manifest.json"), tmp_path)
    assert (tmp_path / "manifest.json").read_text() == (shipped / "manifest.json").read_text()
