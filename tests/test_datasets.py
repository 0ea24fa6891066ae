from dataclasses import replace
from pathlib import Path

import pytest
import yaml

from partiforce.datasets import shipped
from partiforce.datasets.rows import read_dataset, with_defaults
from partiforce.datasets.samples import read_samples
from partiforce.errors import InputError
from partiforce.study import Column

ROOT = Path(__file__).parents[1]
CONFIGURED = shipped.all_datasets(yaml.safe_load((ROOT / "config/config.yaml").read_bytes()))
SHIPPED = ROOT / shipped.SHIPPED
CONFIGURED |= read_samples(SHIPPED).datasets
TILTS = CONFIGURED["spheroid_tilts"]


@pytest.mark.parametrize("name", CONFIGURED)
def test_shipped_tables_match_the_config_and_the_manifest(name):
    table = read_dataset(shipped.shipped_path(CONFIGURED[name], SHIPPED))
    inputs = with_defaults(table, study := CONFIGURED[name].study)[list(study.inputs)]
    assert list(inputs.itertuples(index=False, name=None)) == CONFIGURED[name].cases


def test_a_changed_recipe_or_table_is_noticed(tmp_path):
    with pytest.raises(InputError, match="not shipped"):
        shipped.shipped_path(TILTS, tmp_path)
    shipped.promote(TILTS, SHIPPED / "spheroid_tilts.csv", tmp_path)
    path = shipped.shipped_path(TILTS, tmp_path)

    with pytest.raises(InputError, match=r"other cases.*promote"):
        shipped.shipped_path(replace(TILTS, cases=TILTS.cases[1:]), tmp_path)
    with pytest.raises(InputError, match="other domain"):
        shipped.shipped_path(replace(TILTS, settings=TILTS.study.settings("paper")), tmp_path)
    path.write_text(path.read_text().replace("0.5", "0.6", 1))
    with pytest.raises(InputError, match="checksum"):
        shipped.shipped_path(TILTS, tmp_path)


def test_a_shipped_table_stays_in_use_when_an_optional_input_is_added():
    study = replace(TILTS.study, columns=(*TILTS.study.columns, Column("spin", 0, 1, default=0)))
    grown = replace(TILTS, study=study, cases=[study.case(case) for case in TILTS.cases])
    assert shipped.shipped_path(grown, SHIPPED).exists()
    with pytest.raises(InputError, match="other cases"):
        shipped.shipped_path(
            replace(grown, cases=[c.replace(spin=1) for c in grown.cases]), SHIPPED
        )


def test_a_table_of_other_cases_is_not_promoted(tmp_path):
    with pytest.raises(InputError, match="does not hold"):
        shipped.promote(TILTS, SHIPPED / "spheroid_gaps.csv", tmp_path)


def test_a_table_is_promoted_only_with_each_rows_own_tolerance(tmp_path):
    dataset, source = CONFIGURED["oldroyd_b"], SHIPPED / "oldroyd_b.csv"
    shipped.promote(dataset, source, tmp_path)
    (tmp_path / "other.csv").write_text(source.read_text().replace(",0.02\n", ",0.005\n", 1))
    with pytest.raises(InputError, match="does not hold"):
        shipped.promote(dataset, tmp_path / "other.csv", tmp_path)


def test_mixed_domains_are_refused(tmp_path):
    mixed = (SHIPPED / "spheroid_tilts.csv").read_text().replace("large", "paper", 1)
    (tmp_path / "mixed.csv").write_text(mixed)
    with pytest.raises(InputError, match="mixes the domains"):
        read_dataset(tmp_path / "mixed.csv")


@pytest.mark.parametrize(
    ("change", "message"),
    [({"aspect": [3]}, "aspect is missing or unknown"), ({"gap": [0.001]}, "gap")],
)
def test_bad_grids_are_refused(change, message):
    grid = {"re_s": [1], "gap": [1], "alpha_h": [0], "alpha_v": [0], **change}
    with pytest.raises(InputError, match=message):
        shipped.configured_datasets("spheroid", {"datasets": {"own": [grid]}})
