from pathlib import Path

import pytest
import yaml

from partiforce.errors import InputError
from partiforce.io.site_file import checked
from partiforce.pipeline.config import overlaid

ROOT = Path(__file__).parents[1]
CONFIG = yaml.safe_load((ROOT / "config/config.yaml").read_bytes())


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"solvr": "embedded"}, "solvr"),
        ({"solver": "magic"}, "at solver"),
        ({"spheroid": {"model": {"cd": {"widht": 3}}}}, r"spheroid\.model\.cd.*widht"),
        ({"spheroid": {"split": {"test_share": 20}}}, "test_share"),
    ],
)
def test_a_slip_in_the_config_is_named(change, message):
    with pytest.raises(InputError, match=message):
        checked(overlaid(CONFIG, change), ROOT / "workflow/schemas/config.schema.yaml")


def test_an_overlay_merges_settings_and_replaces_datasets():
    base = {"study": {"datasets": {"a": [], "b": []}, "model": {"width": 1, "depth": 2}}}
    changes = {"study": {"datasets": {"a": [1]}, "model": {"width": 3}}}
    assert overlaid(base, changes) == {
        "study": {"datasets": {"a": [1]}, "model": {"width": 3, "depth": 2}}
    }
