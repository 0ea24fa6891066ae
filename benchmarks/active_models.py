"""`infer` with its defaults on random swimmers: whether a wrong model shows, and which it chooses.

Each field is 12 to 20 radii across, with 2.5 to 5 vectors to a radius and the body masked. Its
noise is log-uniform from 3 to 100% of the rms speed, unless a row says otherwise. The flows are
those of tests/active/flows.py, which owe nothing to the fit's kernels.
"""

import argparse
import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.ndimage import uniform_filter

from partiforce.active import infer

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from active import flows


class Case:
    """A squirmer of radius 1 with B₁ = 1. Each kind of field below changes what it must."""

    def __init__(self, rng):
        self.rng, half, step = rng, rng.uniform(6, 10), rng.uniform(0.2, 0.4)
        self.points = (axis := np.arange(-half, half, step)) + 1j * axis[:, None]
        self.centre, self.degrees = complex(*rng.uniform(-1, 1, 2)), rng.uniform(0, 360)
        self.ahead, self.step = np.exp(1j * np.radians(self.degrees)), step
        self.squirmer = self.centre, self.degrees, 1.0, rng.uniform(-3, 3), 1.0
        self.truth = {"b1": 1.0, "b2": self.squirmer[3]}
        self.radius, self.model = 1.0, "sphere"
        self.level = np.exp(rng.uniform(np.log(0.03), 0))
        self.noise = flows.noise(rng, self.points.shape)

    def sphere(self):
        return flows.blake(self.points, *self.squirmer)

    def shared_noise(self):
        self.noise = 2 * uniform_filter(self.noise, 2, mode="wrap")
        self.level = min(self.level, 0.5)
        return self.sphere()

    def wild_and_missing(self):
        draws = self.rng.random(self.points.shape)
        self.noise *= np.select([draws < 0.02, draws < 0.22], [3 / self.level, np.nan], 1)
        return self.sphere()

    def scattered(self):
        jumps = self.rng.uniform(-1, 1, (*self.points.shape, 2)) @ [1, 1j]
        self.points = self.points.real.max() * jumps
        return self.sphere()

    def no_radius(self):
        self.radius = None
        return self.sphere()

    def v_reversed(self):
        return self.sphere().conj()

    def gaussian(self):
        self.model, self.truth = (
            "gaussian",
            {"stresslet": 10 * self.truth["b2"], "source_dipole": 10},
        )
        row = self.centre.real, self.centre.imag, np.radians(self.degrees), *self.truth.values()
        axis = self.points[0].real
        return flows.periodic_flow(np.array([row]), axis, axis, radius=1, period=128)

    def circle(self):
        self.model = "circle"
        return flows.blakes_circle(self.points, *self.squirmer)

    def hele_shaw(self):
        self.model, self.truth = "hele-shaw", {"speed": 0.5}
        return flows.blakes_circle(self.points, self.centre, self.degrees, 1, 0, 1)

    def wall(self):
        self.model += " + wall"
        return self.sphere() + flows.wall_flow(
            self.points, *self.squirmer, self.rng.uniform(1.2, 4)
        )

    def weight(self):
        self.model += " + force"
        speed = self.rng.uniform(0.02, 0.3) * 2 / 3 * np.exp(2j * np.pi * self.rng.random())
        return self.sphere() + flows.dragged_sphere(self.points, self.centre, speed, 1)

    def tilt(self):
        self.model += " + tilt"
        return flows.tilted_blake(self.points, *self.squirmer, self.rng.uniform(10, 45))

    def wrong_radius(self):
        self.radius += self.rng.choice([-1, 1]) * self.rng.uniform(0.03, 0.2)
        return self.sphere()

    def spin(self):
        self.model += " + torque"
        offsets = self.points - self.centre
        return self.sphere() + 1j * self.rng.uniform(0.2, 3) * offsets / np.abs(offsets) ** 3

    def windows(self):
        self.model, self.level = "sphere + window", self.level**0.5 / 6  # 3 to 17%
        self.points, self.noise = self.points[::2, ::2], self.noise[::2, ::2]
        return flows.through_windows(
            lambda at: flows.blake(at, *self.squirmer), self.points, 4 * self.step
        )

    def force_pair(self):
        length, force = self.rng.uniform(2, 6), self.rng.choice([-1, 1]) * self.ahead
        self.model, self.truth = "force pair", {"stresslet": -(force / self.ahead).real * length}
        ends = self.centre + self.ahead * length / 2 * np.array([1, -1])
        return self._masked(zip(ends, (force, -force), strict=True), (1, 0.4))

    def alga(self):
        length, spread = self.rng.uniform([1.1, 0.9], [2, 1.6])
        self.model, self.truth = "three forces", {"stresslet": length}
        places = self.centre + self.ahead * np.array(
            [0, length + 1j * spread, length - 1j * spread]
        )
        return self._masked(
            zip(places, self.ahead * np.array([1, -0.5, -0.5]), strict=True), (1, 0.4, 0.4)
        )

    def side_wall(self):
        self.model += " + side wall"
        distance, normal = self.rng.uniform(1.5, 5), np.exp(2j * np.pi * self.rng.random())
        image = flows.wall_flow(self.points, *self.squirmer, distance, flows.in_space(normal))
        is_fluid = ((self.points - self.centre) / normal).real > -distance
        return np.where(is_fluid, self.sphere() + image, np.nan)

    def off_plane(self):
        return flows.tilted_blake(self.points, *self.squirmer, 0, self.rng.uniform(0.1, 0.8))

    def _masked(self, forces, radii):
        forces = list(forces)
        covered = [np.abs(self.points - at) < r for (at, _), r in zip(forces, radii, strict=True)]
        return np.where(np.any(covered, axis=0), np.nan, flows.point_forces(self.points, *forces))


GROUPS = {
    "right": ["sphere", "gaussian", "circle", "hele_shaw", "shared_noise", "wild_and_missing"],
    "wrong": ["wall", "side_wall", "weight", "tilt", "wrong_radius"],
    "other": ["no_radius", "v_reversed", "scattered", "windows", "spin", "force_pair", "alga"],
    "unmodelled": ["off_plane"],
}


def outcome(kind, seed, flow="auto"):
    case = Case(np.random.default_rng(seed))
    field = getattr(case, kind)()
    field = field + case.level * np.sqrt(np.nanmean(np.abs(field) ** 2)) * case.noise
    start = time.process_time()
    found = infer(
        case.points.real, case.points.imag, field.real, field.imag, case.radius, flow=flow
    )
    row = {"kind": kind, "noise": case.level, "seconds": time.process_time() - start}
    if len(found) != 1:
        return row | {"found": False, "held or warned": False}
    errors = np.array([getattr(found, name)[0] - true for name, true in case.truth.items()])
    scores = errors / [getattr(found, f"{name}_se")[0] for name in case.truth]
    held, warned = np.abs(scores) < 1.96, bool(found.warning[0])
    return row | {
        "found": True,
        "model named": found.model[0] == case.model,
        "warned": warned,
        "each held": held.mean(),
        "held or warned": held.all() or warned,
        "rms z": np.mean(scores**2),
        "model": found.model[0],
    }


def summary(rows, key):
    shares = ["found", "model named", "warned", "each held", "held or warned"]
    groups = rows.astype(dict.fromkeys(shares, float)).groupby(key, sort=False)
    table = (100 * groups[shares].mean()).round(1)
    table.insert(0, "fields", groups.size())
    return table.assign(
        **{"rms z": groups["rms z"].mean() ** 0.5}, seconds=groups["seconds"].median()
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fields", type=int, default=60, help="of each kind")
    parser.add_argument("--seed", type=int, default=2027)
    parser.add_argument("--flow", default="auto")
    parser.add_argument("--rows", type=Path, help="a CSV file for every field's outcome")
    parser.add_argument("names", nargs="*", default=GROUPS, help="of groups or kinds")
    options = parser.parse_args()
    rows = pd.DataFrame(
        outcome(kind, (options.seed, number, *kind.encode()), options.flow)
        | {"group": name, "number": number}
        for name in options.names
        for kind in GROUPS.get(name, [name])
        for number in range(options.fields)
    )
    if options.rows:
        rows.to_csv(options.rows)
    print(*(summary(rows, key).round(2).to_string() for key in ("kind", "group")), sep="\n\n")
