"""Following a solution along one parameter."""

from collections.abc import Callable
from dataclasses import dataclass

from partiforce.arrays import Array
from partiforce.numerics.newton import NotConvergedError


@dataclass
class Continuation:
    """A branch of solutions, walked in steps that halve where `solve(parameter, guess)` fails."""

    solve: Callable[[float, Array], Array]
    parameter: float
    state: Array
    most_failures: int = 6  # on the way to one target
    _slope: Array | None = None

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
                if failures > self.most_failures:
                    raise NotConvergedError(
                        f"the solution was lost beyond {self.parameter:.4g}"
                    ) from error
                step = (target - self.parameter if arrives else step) / 2
        return self.state

    def _step_to(self, parameter: float) -> None:
        step = parameter - self.parameter
        guess = self.state if self._slope is None else self.state + step * self._slope
        state = self.solve(parameter, guess)
        self._slope = (state - self.state) / step
        self.parameter, self.state = parameter, state
