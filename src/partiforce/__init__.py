"""Hydrodynamic forces on small particles."""
