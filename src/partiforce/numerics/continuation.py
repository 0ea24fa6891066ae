"""Following a solution along one parameter."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import prod

import numpy as np

from partiforce.numerics.arrays import Array
from partiforce.numerics.newton import NotConvergedError

_MAX_MAGNIFICATION = 100


@dataclass
class Continuation:
    """A branch of solutions, walked in steps that halve where `solve(parameter, guess)` fails."""

    solve: Callable[[float, Array], Array]
    parameter: float
    state: Array
    max_failures: int = 6  # on the way to one target
    degree: int = 1  # of the polynomial through the latest solutions that gives the guess
    _earlier: list[tuple[float, Array]] = field(default_factory=list, init=False)

    def advance(self, target: float) -> Array:
        """The solution at `target`. After a failure the branch stays at its last solution."""
        step, failures = target - self.parameter, 0
        while self.parameter != target:
            arrives = abs(step) >= abs(target - self.parameter) * (1 - 1e-9)
            try:
                self._step_to(target if arrives else self.parameter + step)
                step *= 1.5
            except NotConvergedError as error:
                failures += 1
                if failures > self.max_failures:
                    raise NotConvergedError(
                        f"the solution was lost beyond {self.parameter:.4g}"
                    ) from error
                step = (target - self.parameter if arrives else step) / 2
        return self.state

    def _step_to(self, parameter: float) -> None:
        known = [(self.parameter, self.state), *self._earlier]
        self.state = self.solve(parameter, _extrapolate(known, parameter))
        self.parameter = parameter
        self._earlier = [point for point in known if point[0] != parameter][: self.degree]


def _extrapolate(known: list[tuple[float, Array]], parameter: float) -> Array:
    """The polynomial through the known states, without the oldest if they magnify noise."""
    weights = [
        prod((parameter - other) / (own - other) for other, _ in known if other != own)
        for own, _ in known
    ]
    if sum(map(abs, weights)) > _MAX_MAGNIFICATION:
        return _extrapolate(known[:-1], parameter)
    guess: Array = np.array(weights) @ np.array([state for _, state in known])
    return guess
