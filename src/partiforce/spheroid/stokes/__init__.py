"""A spheroid near a wall in Stokes flow: its solver, its exact limits and its closure."""
