"""Nonlinear and linear solvers that the studies share."""
