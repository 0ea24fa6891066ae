"""Whether a case's six coefficients are within tolerance, whichever solver gave them."""

import numpy as np

from partiforce.numerics.arrays import Array
from partiforce.spheroid.cases import COEFFICIENTS
from partiforce.spheroid.geometry import Body
from partiforce.study import Case, Solution


def allowed_errors(values: Array, re_s: float, tolerance: float) -> Array:
    """`tolerance` of cd; twice that of each other coefficient, or of 1 (1/Re_s below Re_s = 1)."""
    allowed: Array = 2 * tolerance * np.maximum(abs(values), 1 / min(re_s, 1))
    allowed[0] = tolerance * values[0]
    return allowed


def judge(case: Case, values: Array, errors: Array | None, tolerance: float) -> Solution:
    re_s, body = case.re_s, Body.of(case)
    outputs = {"re": re_s * body.centre[1], **dict(zip(COEFFICIENTS, values, strict=True))}
    if errors is None:
        return Solution(outputs, np.nan, "unchecked", "only one mesh was solved")
    excess = errors / allowed_errors(values, re_s, tolerance)
    error, worst = errors[0] / values[0], int(np.argmax(excess))
    if excess[worst] <= 1:
        return Solution(outputs, error, "ok")
    message = f"the error of {COEFFICIENTS[worst]} is {excess[worst]:.2g} times its tolerance"
    return Solution(outputs, error, "unresolved", message)
