"""Scripts that stand for the programs of an OpenFOAM that cannot be had here."""

# The last lines of each one's -help.
ORG_9 = "Using: OpenFOAM-9 (see https://openfoam.org)"
ORG_13 = "Using: OpenFOAM-13 (see https://openfoam.org)"
DEBIAN_1912 = "Using: OpenFOAM- (1912) - visit www.openfoam.com"
COM_2206 = "Using: OpenFOAM-v2206 (2206) - visit www.openfoam.com"


def block_mesh(banner):
    return f'#!/bin/sh\n[ "$1" = -help ] && echo "{banner}" || mkdir -p constant/polyMesh\n'


def rheo_foam(elastic_cd=24.3):
    """It logs the drag on a 2° wedge, at cd = 27 if Newtonian; a third of it from pressure."""
    return f"""#!/bin/bash
set -e
grep -q 'fluid Newtonian;' parameters && cd=27 || cd={elastic_cd}
mkdir -p 10 postProcessing/forces/0
cp 0/* 10/ && touch 10/phi
awk -v cd=$cd 'BEGIN {{ f = cd * sin(atan2(1, 1) * 2 / 45) / 4
  print "# Time forces(pressure viscous)"
  for (t = 1; t <= 10; t++) printf "%d ((%.12g 0 0) (%.12g 0 0))\\n", t, f / 3, 2 * f / 3
}}' >postProcessing/forces/0/forces.dat
"""
