"""Conda's OpenFOAM, made to run on Debian's Open MPI in place of its own MPICH."""

import os
import shutil
import subprocess
from pathlib import Path

COMPILER, LAUNCHER = "mpicxx.openmpi", "mpirun.openmpi"
FLAGS = "-std=c++17 -w -shared -fPIC -DWM_DP -DWM_LABEL_SIZE=32 -DNoRepository -DOMPI_SKIP_MPICXX"
SETUP = """\
export CONDA_PREFIX={conda}
for script in {conda}/etc/conda/activate.d/*.sh; do . "$script"; done
export PATH={root}/bin:{conda}/bin:$PATH
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
export OMPI_MCA_btl=self,vader OMPI_MCA_oob_tcp_if_include=lo OMPI_MCA_mpi_yield_when_idle=1
"""


def _conda():
    return Path(os.environ["PARTIFORCE_OPENFOAM"])


def is_installed():
    return shutil.which(COMPILER) and shutil.which(LAUNCHER) and _conda().is_dir()


def build(root):
    """Compiles OpenFOAM's one library that calls MPI, and returns a set-up script."""
    source = next(_conda().glob("include/OpenFOAM-*/src"))
    parts = sorted(source.glob("Pstream/mpi/lnInclude/*.C"))
    (unit := root / "all.C").write_text("".join(f'#include "{part}"\n' for part in parts))
    headers = [f"-I{source}/{name}/lnInclude" for name in ("OpenFOAM", "OSspecific/POSIX")]
    version = f"-DOPENFOAM={source.parent.name.removeprefix('OpenFOAM-')}"
    library = root / "libPstream.so"
    output = f"-Wl,-soname,{library.name}", "-o", library
    subprocess.run([COMPILER, *FLAGS.split(), version, *headers, unit, *output], check=True)
    (root / "bin").mkdir()
    (root / "bin/mpirun").symlink_to(shutil.which(LAUNCHER))
    for name in ("simpleFoam", "pimpleFoam"):
        program = root / "bin" / name
        program.write_text(f'#!/bin/sh\nLD_PRELOAD={library} exec {_conda()}/bin/{name} "$@"\n')
        program.chmod(0o755)
    (root / "setup.sh").write_text(SETUP.format(root=root, conda=_conda()))
    return root / "setup.sh"
