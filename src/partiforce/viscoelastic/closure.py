"""The viscoelastic closure: log chi is a fitted series, times a factor that vanishes at Wi = 0
and at ζ = 0. The Newtonian drag is a second series, times a standard curve."""

from collections.abc import Mapping, Sequence

import numpy as np

from partiforce.closures import form as known
from partiforce.closures.calling import Closure
from partiforce.closures.form import Channel, Form, Function, SeriesCall, Value, Vector
from partiforce.numerics.arrays import Array
from partiforce.study import Column

_MAX_RE, _MAX_WI, _MAX_ZETA, _MAX_ALPHA = 100, 10, 0.95, 0.9


def _form(re: Value, wi: Value, zeta: Value, alpha: Value) -> Form:
    elasticity = known.scaled(wi, 0, _MAX_WI, lambda wi: np.log(wi + 2))
    inertia = known.scaled(re, 0, _MAX_RE, lambda re: np.log(re + 1.0))
    # The mobility tells once α times the stretch nears 1, and the stretch grows fast with Wi.
    stretch = 3 + known.clipped(wi, 0, _MAX_WI) ** 4
    thinning = np.log(1 + stretch * known.clipped(alpha, 0, _MAX_ALPHA))
    shares = (
        elasticity,
        inertia,
        known.scaled(zeta, 0, _MAX_ZETA, lambda zeta: np.log((zeta + 0.03) / (1.1 - zeta))),
        thinning / np.log(1 + stretch * _MAX_ALPHA),
    )
    polymer = elasticity * shares[2]

    def results(sums: Sequence[Value]) -> dict[str, Value]:
        chi = np.exp(sums[0])
        return {"cd": 24 * _drag_factor(re, sums) / re, "chi": chi}

    ranges = (re, 0, _MAX_RE), (wi, 0, _MAX_WI), (zeta, 0, _MAX_ZETA), (alpha, 0, _MAX_ALPHA)
    return Form(
        coordinates=[2 * share - 1 for share in shares],
        channels=[Channel({0: polymer}, (0, 1, 2, 3)), Channel({1: inertia}, (1,))],
        error_units=[polymer, inertia],
        margin=known.margin(*ranges),
        results=results,
    )


def _drag_factor(re: Value, sums: Sequence[Value]) -> Value:
    """The drag over Stokes's."""
    return known.sphere_drag(re) * np.exp(sums[0] + sums[1])


def _sums_of(rows: Mapping[str, Array]) -> list[Array]:
    newtonian = rows["cd"] / rows["chi"] * rows["re"] / 24
    return [np.log(rows["chi"]), np.log(newtonian / known.sphere_drag(rows["re"]))]


def _drag_force(
    series: SeriesCall,
    slip: Vector,
    diameter: Value,
    density: Value,
    viscosity: Value,
    relaxation_time: Value,
    zeta: Value,
    alpha: Value,
) -> dict[str, Value]:
    speed = known.length(slip)
    re = density * speed * diameter / viscosity
    form = _form(re, 2 * relaxation_time * speed / diameter, zeta, alpha)
    resistance = 3 * np.pi * viscosity * diameter * _drag_factor(re, form.sums(series))
    force = [resistance * part for part in slip]
    return {"force": force, "resistance": resistance, "margin": form.margin}


_FLUID = Column("zeta", 0, 1), Column("alpha", 0, 1, default=0)

CLOSURE = Closure(
    study="viscoelastic",
    name="drag_correction",
    summary="The drag coefficient of a sphere, and its ratio chi to that at Wi = 0.",
    trained_range="re up to 100, wi up to 10, zeta up to 0.95, and alpha up to 0.9",
    typical={
        "re": (0.01, 200),
        "wi": (0.05, 15),
        "zeta": (0.02, 1),
        "alpha": (1e-4, 1),
        "viscosity": (0.02, 10),
    },
    columns=(Column("re", 0, np.inf), Column("wi", 0, np.inf), *_FLUID),
    outputs=("cd", "chi"),
    form=_form,
    sums_of=_sums_of,
    dimensional=Function(
        "drag_force",
        "The steady drag on a sphere, and its resistance: the force over the slip.",
        {
            "slip": "the fluid's velocity less the sphere's",
            "diameter": "of the sphere",
            "density": "of the fluid",
            "viscosity": "dynamic, of solvent and polymer together at zero shear",
            "relaxation_time": "of the polymer",
            "zeta": "the polymer's share of the viscosity",
            "alpha": "Giesekus mobility; 0 is Oldroyd-B",
        },
        _drag_force,
        vectors=("slip", "force"),
    ),
    dimensional_columns=(
        *(
            Column(name, 0, np.inf, excludes_low=True)
            for name in ("diameter", "density", "viscosity")
        ),
        Column("relaxation_time", 0, np.inf),
        *_FLUID,
    ),
)
