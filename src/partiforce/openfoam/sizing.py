"""Rules of thumb that size a case's mesh and its stopping test."""

import math


def graded_cells(length: float, first: float, growth: float, fineness: float) -> tuple[int, float]:
    """The count and blockMesh's expansion ratio of cells that grow along a length.

    At fineness 1 they start at `first`, and each is `growth` times the last.
    """
    cells = math.log(1 + length * (growth - 1) / first) / math.log(growth)
    return round(cells * fineness), growth ** (cells - 1 / fineness)


def rough_cd(re: float) -> float:
    """Schiller & Naumann's drag of a sphere: a scale for tolerances, never a result."""
    return 24 / re * (1 + 0.15 * math.pow(re, 0.687))
