"""What the user asks of the fit, in the field's units."""

from dataclasses import dataclass

from partiforce.active.fit.rivals import Known
from partiforce.active.fit.scaled import Scaled
from partiforce.active.kernels import FLOWS
from partiforce.active.kernels.swimmer import Kernel
from partiforce.active.vectors import VectorField


@dataclass(frozen=True)
class Request:
    flow: str
    radius: float | None
    radius_error: float  # relative
    degree: int | None  # of the background
    window: float | None
    force: bool

    @property
    def kernels(self) -> list[Kernel]:
        named = (kernel for kernel, flow in FLOWS.items() if self.flow in ("auto", flow))
        return [kernel for kernel in named if not self.force or "force" in kernel.extras]

    @property
    def flows(self) -> list[str]:
        return list(dict.fromkeys(FLOWS[kernel] for kernel in self.kernels))

    def scaled(self, field: VectorField, radius: float, v_reversed: bool = False) -> Scaled:
        return Scaled(field.with_v_reversed() if v_reversed else field, radius, self.degree)

    def known(self, scaled: Scaled) -> Known:
        step = 0.0 if scaled.field.scatter else float(scaled.field.steps.max())
        window = self.window and self.window / scaled.length
        return Known(self.radius_error if self.radius else None, step, window, self.force)
