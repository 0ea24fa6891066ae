import re
from pathlib import Path

import pytest

from partiforce.datasets.site_file import Gpu, Site, read_site
from partiforce.datasets.solvers import study_with
from partiforce.errors import InputError
from partiforce.openfoam.options import FoamOptions

ROOT = Path(__file__).parents[1]


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "site.yaml").write_text(text, encoding=encoding)
        return read_site(tmp_path / "site.yaml")

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_names_that_look_like_numbers_stay_as_written(read, encoding):
    site = read("account: 0123\r\npartition: no\r\nmodules: [2412, 1.10]\r\n", encoding)
    assert site.queue() == {"account": "0123", "partition": "no"}
    assert site.modules == ["2412", "1.10"]


def test_an_empty_key_or_file_means_the_default(read):
    assert read("") == read("account:\nmodules:\ngpu:\nrheotool:\n") == Site()


def test_only_training_gets_the_gpu_and_its_partition(read):
    site = read("account: a\npartition: cpu\ngpu: {partition: cards}")
    assert site.queue() == {"account": "a", "partition": "cpu"}
    assert site.queue(gpu=True) == {"account": "a", "partition": "cards", "gres": "gpu:1"}


def test_a_solvers_own_software_replaces_the_common_one_whole(read):
    site = read("modules: [a]\nsetup: s\nmpirun: [srun, -n]\nrheotool: {container: [c]}")
    assert site.software("openfoam") == {"modules": ["a"], "setup": "s", "mpirun": ["srun", "-n"]}
    assert site.software("rheotool") == {"container": ["c"], "mpirun": ["srun", "-n"]}


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("partiton: a", "at partiton: unknown key"),
        ("rheotool: {module: }", "at rheotool.module: unknown key"),
        ("modules: openfoam/2412", "at modules: .*list"),
        ("gpu: {gres: 'gpu:1 --exclusive'}", "at gpu.gres"),
        ("account=a", "at the top level: expected lines of"),
        ("modules: [a", "line 1"),
    ],
)
def test_a_mistake_is_named(read, text, complaint):
    with pytest.raises(InputError, match=complaint):
        read(text)


def test_the_shipped_file_and_the_manual_show_every_key(read):
    shipped = (ROOT / "config/site.yaml").read_text("utf-8")
    site = read(re.sub(r"^# (?= *\w+:)", "", shipped, flags=re.MULTILINE))
    assert site.gpu
    assert site.rheotool.modules
    manual = (ROOT / "docs/cluster.md").read_text("utf-8")
    assert all(f"`{key}`" in manual for key in {*Site.model_fields, *Gpu.model_fields})


def test_memory_follows_the_ranks_and_the_mesh():
    def megabytes(**options):
        return study_with("spheroid", "openfoam", FoamOptions(**options)).needs.megabytes

    assert megabytes(ranks=65) - megabytes(ranks=1) > 64 * 100
    assert megabytes(fineness=3.3) > 4100  # as was used
