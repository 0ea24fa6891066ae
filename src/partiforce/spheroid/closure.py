"""The spheroid's closure: what symmetry and the Stokes limit say, times fitted series.

The axis p enters only as even powers of w = p_x + i p_z and p_y, so that the two ends of the body
are alike. Mirroring z conjugates w: the loads that are even in z take real parts, and the odd ones
imaginary parts. Every power has a factor that vanishes for a sphere.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from partiforce.closures import form as known
from partiforce.closures.calling import Closure
from partiforce.closures.form import Channel, Fitted, Form, Scope, Value, Vector
from partiforce.numerics.arrays import Array
from partiforce.spheroid import forces
from partiforce.spheroid.carrying import Base, Carried, Pose
from partiforce.spheroid.cases import COEFFICIENTS
from partiforce.spheroid.geometry import centre_height
from partiforce.spheroid.orientation import orientation_margins, orientation_ranges
from partiforce.study import Column

_CD, _CL, _CS, _CM, _ROLL, _YAW = range(6)
# The powers of w in F_x + i F_z, in the torque about the wall's two axes, in the lift and in the
# yaw. Stokes flow is linear in the stream's direction, which leaves it only the first set.
_POWERS = {
    (_CD, _CS): ((0, 2), range(-3, 6)),
    (_CM, _ROLL): ((0, 2), range(-3, 6)),
    (_CL, None): ((1,), range(5)),
    (None, _YAW): ((1,), range(1, 5)),
}


def _half_height(axis_y: Value, ratio: Value) -> Value:
    return 0.5 * ratio ** (-1 / 3) * np.sqrt(1 + (ratio * ratio - 1) * axis_y * axis_y)


def _units(re: Value, height: Value) -> list[Value]:
    """The rough size of Re times each coefficient, which stays finite as the shear vanishes."""
    force = 24 * known.sphere_drag(re)
    torque = 8 / height + re * (1 + re) ** -0.2
    return [force] * 3 + [torque] * 3


def _channels(
    axis: Vector, elongation: Value, inertia: Value, carried: Carried | None
) -> Iterator[Channel]:
    x, y, z = axis
    real, imaginary, powers = 1.0, 0.0, {0: (elongation, 0.0)}
    for power in range(1, 6):
        real, imaginary = real * x - imaginary * z, real * z + imaginary * x
        real, imaginary = (part * elongation if power % 2 else part for part in (real, imaginary))
        even = (real * y, imaginary * y) if power % 2 else (real, imaginary)
        powers[power], powers[-power] = even, (even[0], -even[1])
    for sums, both in _POWERS.items():
        for is_inertial, free, own in zip((False, True), ((1,), (0, 1)), both, strict=True):
            # A sphere's part, which knows neither shape nor tilt; then the body's.
            parts = [(0, (1.0, 0.0), free)] * (0 in own)
            for power, pair, varies_with in parts + [(p, powers[p], (*free, 2, 3)) for p in own]:
                scale = inertia if is_inertial else 1
                if carried:
                    # Mirroring y tells what a uniform stream could cause from what needs shear.
                    needs_shear = power % 2 != (sums[0] in (_CL, _CM))
                    scale = carried.weighted(scale, is_inertial, needs_shear)
                factors = {
                    n: scale * part for n, part in zip(sums, pair, strict=True) if n is not None
                }
                yield Channel(factors, varies_with)


def _cross_flow_channels(axis: Vector, ratio: Value, size: Value) -> Iterator[Channel]:
    """With inertia, a long body feels the stream across its axis, uₙ, as a force |uₙ| uₙ.

    That changes too fast near uₙ = 0 for a few powers of w. The body's thickness rounds it off.
    """
    x, y, z = axis
    speed = size * np.sqrt(np.maximum(1 - x * x, 0) + ratio**-2.0)
    for factors in (
        {_CD: 1 - x * x, _CS: -x * z},
        {_CL: x * y},
        {_CM: x * y, _ROLL: 0.0},
        {_YAW: x * z},
    ):
        yield Channel({n: speed * part for n, part in factors.items()}, (0, 1, 2, 3))


def _form(
    scope: Scope, re_s: Value, gap: Value, axis: Vector, ratio: Value, base: Base | None = None
) -> tuple[Form, Callable[[Sequence[Value]], list[Value]]]:
    """With it, what turns its sums into Re times each coefficient."""
    ranges = scope.ranges
    height = np.maximum(gap, 0) + _half_height(axis[1], ratio)
    re = re_s * height
    # The further the wall, the sooner inertia tells.
    reach = known.clipped(height, 0.3, 6.3) + 0.3

    is_first = scope.version == 1

    def felt(re: Value) -> Value:
        # The second term gives the wake its share of the coordinate at every gap.
        return np.log(1 + re * reach) + (0 if is_first else 2 * np.log(1 + re / 10))

    # The wall's effect falls as 1/gap. A Chebyshev series is free to turn sharply at ±1, which
    # that effect does not, so the gap keeps to the middle.
    if is_first:
        clearance = known.scaled(gap, *ranges["gap"], lambda gap: (gap + 0.5) ** -0.5)
    else:
        clearance = 0.2 + 0.6 * known.scaled(gap, *ranges["gap"], lambda gap: 1 / (gap + 0.7))

    # The longer the body, the sooner a tilt lifts it off the wall.
    lowest, highest = ranges["aspect_ratio"]
    trained_ratio = known.clipped(ratio, lowest, highest)
    slenderness = np.maximum(trained_ratio, 1) ** 2 - 0.5
    shares = (
        known.scaled(re, *ranges["re"], felt),
        clearance,
        known.scaled(ratio, lowest, highest, np.log),
        np.log(1 + slenderness * axis[1] * axis[1]) / np.log(1 + slenderness),
    )
    # These two vanish in Stokes flow and for a sphere, wherever the range begins.
    inertia = known.scaled(re, 0, ranges["re"][1], felt)
    elongation = np.log(trained_ratio) / (np.log(max(highest, 1 / lowest)) or 1)
    # A user's rows may be of another system, for which our Stokes loads are no guide.
    carried = Carried(base, ranges, re) if base and scope == _SCOPE else None
    units = _units(re, carried.height if carried else height)

    def loads(sums: Sequence[Value]) -> list[Value]:
        whole = carried.sums(sums, units[_CM]) if carried else sums
        return [total * unit for total, unit in zip(whole, units, strict=True)]

    def results(sums: Sequence[Value]) -> dict[str, Value]:
        values = (load / re for load in loads(sums))
        return {"re": re, **dict(zip(COEFFICIENTS, values, strict=True))}

    margins = {
        "re_s": known.least(known.margin(re_s, *ranges["re_s"]), known.margin(re, *ranges["re"])),
        "gap": known.margin(gap, *ranges["gap"]),
        **orientation_margins(ranges, axis, ratio),
        "aspect_ratio": known.margin(ratio, lowest, highest),
    }
    margins |= carried.margins(margins) if carried else {}
    channels = list(_channels(axis, elongation, inertia, carried))
    if not is_first:
        channels += _cross_flow_channels(axis, trained_ratio, inertia * elongation)
    return Form([2 * share - 1 for share in shares], channels, [1.0] * 6, margins, results), loads


def _form_of_angles(
    scope: Scope, re_s: Value, gap: Value, alpha_h: Value, alpha_v: Value, ratio: Value
) -> Form:
    return _form(scope, re_s, gap, Pose.of_angles(gap, alpha_h, alpha_v, ratio).axis, ratio)[0]


def _carried_form(
    scope: Scope,
    sheared: Fitted,
    re_s: Value,
    gap: Value,
    alpha_h: Value,
    alpha_v: Value,
    ratio: Value,
) -> Form:
    pose = Pose.of_angles(gap, alpha_h, alpha_v, ratio)
    return _form(scope, re_s, gap, pose.axis, ratio, Base(sheared, pose))[0]


def _shear_law(fitted: Fitted, base: Base, re_s: Value) -> tuple[list[Value], Mapping[str, Value]]:
    pose = base.pose
    form, loads = _form(fitted.scope, re_s, pose.gap, pose.axis, pose.shape.aspect_ratio, base)
    return loads(form.sums(fitted.series)), form.margins


def _sums_of(rows: Mapping[str, Array]) -> list[Array]:
    height = _height_of(rows)
    units = zip(COEFFICIENTS, _units(re := rows["re_s"] * height, height), strict=True)
    return [rows.get(name, np.nan) * re / unit for name, unit in units]


def _height_of(rows: Mapping[str, Array]) -> Array:
    return centre_height(rows["gap"], rows["alpha_v"], rows["aspect_ratio"])


def _floor_of(rows: Mapping[str, Array]) -> Array:
    """As in the solver's tolerance, a small coefficient is measured against 1, or 1/Re_s."""
    return 1 / np.minimum(rows["re_s"], 1)


def _sizes_of(rows: Mapping[str, Array]) -> Array:
    floors = _sums_of({**rows, **dict.fromkeys(COEFFICIENTS, _floor_of(rows))})
    sizes: Array = np.hypot(_sums_of(rows), floors)
    return sizes


def _scope_of(inputs: Mapping[str, Array], outputs: tuple[str, ...]) -> Scope:
    ranges = {
        "re_s": known.span(inputs["re_s"]),
        "re": known.span(inputs["re_s"] * _height_of(inputs)),
    }
    lowest, highest = ranges["re_s"]
    if lowest <= known.CREEPING * min(highest, 1):  # else Stokes flow cannot be told from inertia
        ranges = {name: (0.0, high) for name, (_, high) in ranges.items()}
    ranges |= {name: known.span(inputs[name]) for name in ("gap", "aspect_ratio")}
    return replace(_SCOPE, ranges=ranges | orientation_ranges(inputs), outputs=outputs)


_RATIO = Column("aspect_ratio", 0, np.inf, default=2, excludes_low=True)
_RANGES = {"re_s": (0, np.inf), "re": (0, 115), "gap": (0.05, 5), "aspect_ratio": (1, 4)}
_SCOPE = Scope("powers_of_the_axis", 2, _RANGES, COEFFICIENTS)

CLOSURE = Closure(
    study="spheroid",
    name="loads",
    summary="The six coefficients of a spheroid at rest. Angles are in degrees, and re_s > 0.",
    typical={
        "re_s": (0.005, 100),
        "gap": (0.04, 6),
        "alpha_h": (1, 360),
        "alpha_v": (1, 360),
        "aspect_ratio": (0.9, 4.5),
        "distance": (1, 5),
        "viscosity": (0.05, 10),
        "density": (1e-4, 10),
    },
    columns=(
        Column("re_s", 0, np.inf, excludes_low=True),
        Column("gap", 0, np.inf),
        Column("alpha_h", -np.inf, np.inf),
        Column("alpha_v", -np.inf, np.inf),
        _RATIO,
    ),
    scope=_SCOPE,
    forms={(_SCOPE.form, version): _form_of_angles for version in (1, 2)},
    scope_of_format_1=replace(_SCOPE, version=1, ranges={**_RANGES, "re_s": (0.01, 1e4)}),
    sums_of=_sums_of,
    sizes_of=_sizes_of,
    positive=("cd",),
    floor_of=_floor_of,
    scope_of=_scope_of,
    own_degrees=(10, 7, 6, 7),
    bases=("sheared",),
    carried_form=_carried_form,
    dimensional=forces.at_rest(_shear_law),
    further=(forces.in_flow(_shear_law),),
)
