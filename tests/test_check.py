"""`partiforce check`, with no Slurm. test_slurm.py has it on a cluster."""

from pathlib import Path

import pytest
from stand_ins import DEBIAN_1912, ORG_9, block_mesh, rheo_foam

from partiforce.cli import main
from partiforce.cluster import check
from partiforce.errors import InputError

RHEOTOOL = "check", "--local", "--solver", "rheotool", "--ranks", "1"


def test_the_embedded_solvers_serve_where_there_is_nothing_else(tmp_path, install, monkeypatch):
    for name in ("bash", "env"):
        install(name, f'#!/bin/sh\nPATH=/usr/bin:/bin exec /bin/{name} "$@"\n')
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    found = check()
    assert found["Slurm"] == "none, so the cases are solved here"
    assert "scripts/install-openfoam" in found["openfoam"]
    assert found["embedded spheroid"].startswith("cd 4.87")
    assert found["embedded viscoelastic"].startswith("cd 25.9")
    assert [path.name for path in tmp_path.iterdir()] == ["bin"]


@pytest.mark.parametrize(
    ("cd", "status", "words"), [(25.9, 0, "All is well"), (17.3, 1, "-33.3% from the known 25.93")]
)
def test_rheotool_is_proved_by_its_drag(install, capsys, cd, status, words):
    install("blockMesh", block_mesh(ORG_9))
    install("rheoFoam", rheo_foam(cd))
    assert main(RHEOTOOL) == status
    said = "".join(capsys.readouterr())
    assert words in said
    assert "openfoam.org's 9 on the PATH" in said
    assert bool([*Path("openfoam-runs").iterdir()]) == bool(status)


@pytest.mark.parametrize(
    ("site", "ranks", "advice"),
    [
        ("openfoam: {container: [env]}", 1, "needs openfoam.com's 2206 or later"),
        ("scratch: bin/blockMesh/runs", 1, "cannot write in .*: set `scratch`"),
        ("scratch: my runs", 1, "set a scratch path with no spaces"),
        ("mpirun: [absent, -n]", 2, "there is no absent .* set `mpirun`"),
    ],
)
def test_the_one_thing_to_mend_is_named(install, site, ranks, advice):
    is_version = "openfoam" in site
    install("blockMesh", block_mesh(DEBIAN_1912 if is_version else ORG_9))
    install("rheoFoam", rheo_foam())
    install("site.yaml", site, "config")
    with pytest.raises(InputError, match=advice):
        check([] if is_version else ["rheotool"], ranks=ranks, local=True)


def test_a_slurm_that_snakemake_could_not_follow_is_refused(install):
    config = "ClusterName = a\\nMinJobAge = 30 sec\\nSLURM_VERSION = 24.05\\n"
    for name, script in {"sbatch": "", "sacct": "exit 1", "scontrol": f"printf '{config}'"}.items():
        install(name, f"#!/bin/sh\n{script}\n")
    with pytest.raises(InputError, match="no accounting and a MinJobAge of 30 s"):
        check()
