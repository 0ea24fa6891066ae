"""The spheroid's inputs, their ranges, and which cases are the same flow."""

from collections.abc import Mapping

from partiforce.numerics.arrays import Array
from partiforce.spheroid.geometry import centre_height
from partiforce.study import Case, Column, Limit, Vocabulary

COLUMNS = (
    Column("re_s", 0.01, 1000),  # the limit on Re comes first
    Column("gap", 0.05, 5),
    Column("alpha_h", -360, 360),
    Column("alpha_v", -360, 360),
    Column("aspect_ratio", 1, 4, default=2),
)
COEFFICIENTS = ("cd", "cl", "cs", "cm", "cm_roll", "cm_yaw")
ODD_IN_Z = ("cs", "cm_roll", "cm_yaw")
VOCABULARY = Vocabulary(
    aliases={
        "re_s": ("Re_shear", "Re_γ", "shear Re", "shear Reynolds", "shear Reynolds number"),
        "gap": ("G/D", "gap/D", "gap ratio", "clearance"),
        "aspect_ratio": ("λ", "AR", "aspect", "axis ratio", "L/D", "a/b"),
        "cd": ("drag coefficient",),
        "cl": ("lift coefficient",),
        "cm": ("C_T", "torque coefficient", "moment coefficient"),
    },
    doubtful={
        "re_s": {"re|rep|reynolds(number)?": "re_s is K D²/ν, and Re is re_s times the height"},
        "gap": {"(h|l|y|yc)(/d)?|height|.*distance": "gap is from the wall to the surface, over D"},
        "aspect_ratio": {
            "e|w|ar?|r[ep]?|beta|kappa|[bc]/a|a/c|d/l|ratio|ecc(entricity)?|elongation|sphericity"
            "|(semi)?m(aj|in)or(axis)?": "aspect_ratio is the axis of symmetry over the other"
        },
    },
    unmodelled={
        "(re|u|v)?slip(velocity|speed|re|ratio)?[xyz]?|re[xyz]|[uv](p?[xyz]|p)|particlevel.*": (
            "no column of that name moves the particle"
        ),
        "(omega|spin|rotation(rate)?|angularvelocity|re(omega|rot))p?[xyz]?": (
            "no column of that name spins the particle"
        ),
        "sliplength|kn|knudsen(number)?|roughness": "the surfaces are smooth, with no slip",
        "wi|de|weissenberg(number)?|deborah(number)?|relaxationtime|bn|bingham(number)?|ma|mach": (
            "the fluid is Newtonian and incompressible"
        ),
        "zeta|mobility.*|l2(max)?|extensibility.*|fene.*|ptt.*|yieldstress|(powerlaw|flow)index": (
            "the fluid is Newtonian"
        ),
        "blockage(ratio)?|confinement(ratio)?|channel(height|width)": "there is only one wall",
        "(volume|solid)fraction": "the particle is alone",
    },
)


def _reynolds(inputs: Mapping[str, Array]) -> Array:
    height = centre_height(inputs["gap"], inputs["alpha_v"], inputs["aspect_ratio"])
    return (inputs["re_s"] * height).round(9)


STEADY_FLOW = Limit(Column("Re", 0, 120), _reynolds, blame="re_s")


def canonical(case: Case) -> tuple[Case, bool]:
    """The same flow with 0 ≤ α_H ≤ 90 and 0 ≤ α_V < 180, and whether z had to be mirrored."""
    alpha_h, alpha_v = _wrap(case.alpha_h, 360), _wrap(case.alpha_v, 180)
    if alpha_h >= 180:
        alpha_h, alpha_v = _wrap(alpha_h, 180), _wrap(-alpha_v, 180)
    if case.aspect_ratio == 1:
        alpha_h = alpha_v = 0.0
    if alpha_v == 90:
        alpha_h = 0.0
    is_mirrored = alpha_h > 90 or (alpha_h == 90 and alpha_v > 90)
    if is_mirrored:
        alpha_h, alpha_v = _wrap(-alpha_h, 180), _wrap(-alpha_v, 180)
    return case.replace(alpha_h=alpha_h, alpha_v=alpha_v), is_mirrored


def _wrap(angle: float, period: float) -> float:
    # Rounded, so that 180 − 179.9 and 0.1 are one case.
    return round(float(angle) % period, 9) % period
