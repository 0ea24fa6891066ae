import os
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
from hypothesis import settings
from project import Project, missing

ROOT = Path(__file__).parents[1]

# Tests run two at a time, and threads beyond the cores only slow them.
for library in ("OMP", "MKL", "OPENBLAS"):
    os.environ.setdefault(f"{library}_NUM_THREADS", "1")
os.environ.setdefault("PARTIFORCE_OPENFOAM", str(ROOT / ".openfoam"))

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def openfoam():
    """What to put before an OpenFOAM command."""
    from partiforce.errors import InputError
    from partiforce.openfoam.launch import find_launcher
    from partiforce.openfoam.options import Installation
    from partiforce.openfoam.versions import openfoam_com

    try:
        return find_launcher("openfoam", openfoam_com("simpleFoam"), Installation()).host
    except InputError:
        missing("OpenFOAM (scripts/install-openfoam)")


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Writes a stand-in program, on a machine that has no OpenFOAM."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PARTIFORCE_OPENFOAM", str(tmp_path / "none"))
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}:{os.defpath}")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("FOAM_BASH", raising=False)

    def install(name, text, folder="bin"):
        (tmp_path / folder).mkdir(parents=True, exist_ok=True)
        (tmp_path / folder / name).write_text(text)
        (tmp_path / folder / name).chmod(0o755)

    return install


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    place = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", place, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    return next(place.glob("*.whl"))


@pytest.fixture(scope="session")
def installed(wheel):
    with ZipFile(wheel) as archive:
        archive.extractall(wheel.parent / "site")
    return {**os.environ, "PYTHONPATH": str(wheel.parent / "site")}


@pytest.fixture
def project(tmp_path, installed):
    return Project(tmp_path / "my project", installed)
