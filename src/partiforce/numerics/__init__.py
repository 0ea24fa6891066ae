"""Numerical methods that the studies share."""
