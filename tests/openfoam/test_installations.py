"""The ways in which a site provides OpenFOAM. The modules are real, and the programs stand-ins."""

from pathlib import Path

import pandas as pd
import pytest
from project import missing
from stand_ins import COM_2206, DEBIAN_1912, ORG_9, ORG_13, block_mesh, rheo_foam

from partiforce.cli import main
from partiforce.datasets.solvers import foam_solver, site_options
from partiforce.errors import InputError

SPHEROID_PROGRAMS = "simpleFoam", "pimpleFoam", "snappyHexMesh", "setExprFields"


@pytest.fixture
def provide(install, tmp_path):
    """Writes an OpenFOAM, and returns the bashrc that puts it on the PATH."""

    def provide(folder, banner, *programs):
        install("blockMesh", block_mesh(banner), folder)
        for name in programs:
            install(name, rheo_foam() if name == "rheoFoam" else "#!/bin/sh\n", folder)
        # Like the real one, it takes arguments for settings, and can end with any status.
        bashrc = f'[ $# = 0 ] && PATH="{tmp_path / folder}:$PATH"\nfalse\n'
        install("bashrc", bashrc, folder)
        return tmp_path / folder / "bashrc"

    return provide


@pytest.fixture
def module(install, tmp_path):
    if not Path("/etc/profile.d/modules.sh").exists():
        missing("The package environment-modules")
    install(".bash_profile", f"module use {tmp_path}/modules\n", ".")
    return lambda name, text: install(name, f"#%Module\n{text}\n", "modules")


def write_site(text):
    Path("config").mkdir(exist_ok=True)
    Path("config/site.yaml").write_text(text)


def found(study, solver):
    return str(foam_solver(study, solver, site_options()).launcher.version)


def simulate(*options):
    Path("cases.csv").write_text("re,wi,zeta\n1,1,.5\n")
    return main(["simulate", "viscoelastic", "cases.csv", "-o", "out.csv", *options])


@pytest.mark.parametrize(
    ("banner", "name"),
    [(DEBIAN_1912, "openfoam.com's 1912"), (ORG_9, "openfoam.org's 9"), (ORG_13, "org's 13")],
)
def test_an_unfit_version_is_refused_by_name_before_any_case(provide, capsys, banner, name):
    provide("bin", banner, *SPHEROID_PROGRAMS)
    assert simulate("--solver", "openfoam") == 1
    said = capsys.readouterr().err
    assert "needs openfoam.com's 2206 or later, but the OpenFOAM on the PATH is " in said
    assert name in said
    assert not Path("openfoam-runs").exists()


def test_rheotool_needs_its_own_flavour_and_its_program(provide):
    provide("bin", COM_2206, "rheoFoam")
    with pytest.raises(InputError, match=r"org's 7 or 9, but .* is openfoam\.com's 2206"):
        found("viscoelastic", "rheotool")
    Path("bin/rheoFoam").unlink()
    provide("bin", ORG_9)
    with pytest.raises(InputError, match=r"org's 9, has no rheoFoam"):
        found("viscoelastic", "rheotool")


def test_each_solver_has_its_own_modules_and_one_may_only_set_foam_bash(provide, module):
    module("com", f"setenv FOAM_BASH {provide('com', COM_2206, *SPHEROID_PROGRAMS)}")
    module("org", f"prepend-path PATH {provide('org', ORG_9, 'rheoFoam').parent}")
    write_site("modules: [com]\nrheotool: {modules: [org]}\n")
    assert found("spheroid", "rheotool") == "openfoam.com's 2206"
    assert found("viscoelastic", "rheotool") == "openfoam.org's 9"
    assert simulate("--solver", "rheotool") == 0
    assert pd.read_csv("out.csv")["cd"][0] == pytest.approx(24.3)


def test_a_set_up_script_or_a_loaded_foam_bash_serves(provide, monkeypatch):
    bashrc = provide("my foam", COM_2206, *SPHEROID_PROGRAMS)
    write_site("setup: ~/my foam/bashrc\n")
    assert found("spheroid", "openfoam") == "openfoam.com's 2206"
    write_site("")
    monkeypatch.setenv("FOAM_BASH", str(bashrc))
    assert found("spheroid", "openfoam") == "openfoam.com's 2206"


@pytest.mark.parametrize(
    ("site", "complaint"),
    [
        ("modules: ['absent; touch ran']", "Unable to locate a modulefile for .*touch ran"),
        ("setup: $(touch ran)", "No such file"),
        ("container: ['absent; touch ran']", "No such file"),
    ],
)
def test_what_the_site_names_stays_text_and_is_never_replaced(provide, module, site, complaint):
    provide("bin", COM_2206, *SPHEROID_PROGRAMS)
    write_site(site)
    with pytest.raises(InputError, match=f"there is no OpenFOAM from the site's .*{complaint}"):
        found("spheroid", "openfoam")
    assert not Path("ran").exists()


def test_modules_and_mpi_stay_outside_the_container(provide, module, install, tmp_path):
    provide("my image", ORG_9, "rheoFoam", "decomposePar", "reconstructPar")
    # Inside, the directory and the environment are new, and there is no module and no launcher.
    enter = 'image=$PWD/$1; shift; cd /; exec env -i PATH="$image:/usr/bin:/bin" "$@"'
    install("contain", f"#!/bin/sh\n{enter}\n", "host")
    launch = f'echo "$1|$2|$3" >>{tmp_path}/launched; shift; exec "$@"'
    install("launch", f"#!/bin/sh\n{launch}\n", "host")
    module("host", f"prepend-path PATH {tmp_path}/host")
    write_site("modules: [host]\ncontainer: [contain, my image]\nmpirun: [launch]\n")
    assert simulate("--solver", "rheotool", "--ranks", "3") == 0
    assert pd.read_csv("out.csv")["cd"][0] == pytest.approx(24.3)
    assert set(Path("launched").read_text().splitlines()) == {"3|contain|my image"}
