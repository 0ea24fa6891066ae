"""The direct fit beyond the paper's fields: Blake's squirmer, close pairs and the defaults."""

import sys
from pathlib import Path

import numpy as np

from partiforce.active import infer
from partiforce.active.cases import random_swimmers
from partiforce.active.fit import fit_swimmers
from partiforce.active.kernels import GAUSSIAN
from partiforce.active.paper.scoring import spoilt
from partiforce.active.spectral import periodic_flow
from partiforce.active.vectors import VectorField

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from active.flows import AXIS, POINTS, blake, noise, plane

rng = np.random.default_rng(2028)


def fitted(field, **options):
    return infer(AXIS, AXIS, field.real, field.imag, 8, **options)


def swimmer(centre):
    return [centre.real, centre.imag, *rng.uniform([0, -1e4, 5e3], [360, 1e4, 3e4])]


errors = []
for _ in range(50):
    x, y, degrees, b1, b2 = rng.uniform([30, 30, 0, 0.5, -3], [98, 98, 360, 1, 3])
    found = fitted(blake(POINTS, complex(x, y), degrees, b1, b2, 8), flow="3d")
    errors.append(np.abs([found.b1.item() / b1 - 1, found.b2.item() / b2 - 1]))
print("50 squirmers: B1 errs by at most {:.1e}, B2 by {:.1e}".format(*np.max(errors, axis=0)))

for radii in (2.1, 3, 4):
    right = 0
    for _ in range(50):
        centre, half = complex(*rng.uniform(50, 78, 2)), 4 * radii * np.exp(7j * rng.random())
        field = plane(swimmer(centre - half), swimmer(centre + half)) + 0.5 * noise(rng)
        found = fitted(field)
        right += len(found) == 2 and found.misfit.max() < 0.05
    print(f"pairs {radii} radii apart: {right} of 50 resolved")

same = 0
for number in range(60):
    flow = periodic_flow(random_swimmers(1 + number % 4, rng), AXIS, AXIS)
    field = spoilt(VectorField(AXIS, AXIS, flow), rng, rng.choice([0, 0.05, 0.2, 0.5]), 0.2)
    plain, found = fit_swimmers(field, 8, GAUSSIAN).swimmers, fitted(field.velocity)
    rows = np.c_[found.x, found.y, np.radians(found.theta), found.stresslet, found.source_dipole]
    same += rows.shape == plain.shape and np.allclose(rows, plain[plain[:, 0].argsort()], 1e-4)
print(f"the paper's fields: the defaults give the plain fit's values, to 0.01%, in {same} of 60")
