"""Hydrodynamic forces on small particles."""

STUDIES = ("spheroid", "viscoelastic")
SOLVERS = ("embedded", "openfoam", "rheotool")
