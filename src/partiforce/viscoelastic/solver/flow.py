"""The equations of steady axisymmetric flow past the sphere, with stresses in η₀U/a."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from partiforce.numerics.arrays import Array
from partiforce.viscoelastic.fluids.giesekus import Conformation, Tensor
from partiforce.viscoelastic.solver import stabilisation
from partiforce.viscoelastic.solver.discretisation import Discretisation
from partiforce.viscoelastic.solver.galerkin import Galerkin
from partiforce.viscoelastic.solver.mesh import Mesh

_STREAM_WEIGHT = 10  # of a change in g, against one in the log-conformation


class Motion:
    """The velocity and what follows from its gradient, in spherical components."""

    def __init__(self, mesh: Mesh, disturbance: Array) -> None:
        u_r, u_t, l_rr, l_rt, l_tr, l_tt = disturbance
        self.velocity = u_r, u_t = u_r + mesh.cos, u_t - mesh.sin
        self.acceleration = l_rr * u_r + l_rt * u_t, l_tr * u_r + l_tt * u_t
        self.strain_rate = (l_rr + l_tt) / 2, (l_rr - l_tt) / 2, (l_rt + l_tr) / 2, -(l_rr + l_tt)
        self.spin = (l_tr - l_rt) / 2


@dataclass(frozen=True)
class Flow:
    """One case on one mesh, as a system for Newton's method. Wi = 0 is Newtonian flow."""

    grid: Discretisation
    re: float
    wi: float = 0.0
    zeta: float = 0.0
    alpha: float = 0.0

    @property
    def galerkin(self) -> Galerkin:
        return self.grid.viscoelastic if self.wi else self.grid.newtonian

    @property
    def density(self) -> float:
        return self.re / 2  # Re is on the diameter

    def weak_form(self, quantities: Sequence[Array]) -> list[Array]:
        motion = Motion(self.grid.mesh, quantities[0])
        if not self.wi:
            return [self._momentum(motion, [2 * rate for rate in motion.strain_rate])]
        polymer = Conformation([s[0] for s in quantities[1:]], self.wi)
        viscosity = 1 - self.zeta + self._elasticity * self.grid.core_viscosity
        stress = [
            2 * viscosity * rate + self.zeta * elastic
            for rate, elastic in zip(motion.strain_rate, polymer.stress(), strict=True)
        ]
        return [self._momentum(motion, stress), *self._transport(motion, polymer, quantities[1:])]

    def _momentum(self, motion: Motion, stress: Tensor) -> Array:
        """ρ (u·∇u)·(v + delay u·∇v) + stress : ∇v, where v's hoop strain is −L_rr − L_θθ."""
        mean, difference, shear, hoop = stress
        f_r, f_t = (self.density * component for component in motion.acceleration)
        lag_r, lag_t = (self._far_field_supg_time * component for component in motion.velocity)
        return np.stack(
            [
                f_r,
                f_t,
                mean + difference - hoop + f_r * lag_r,
                shear + f_r * lag_t,
                shear + f_t * lag_r,
                mean - difference - hoop + f_t * lag_t,
            ]
        )

    def _transport(
        self, motion: Motion, polymer: Conformation, components: Sequence[Array]
    ) -> list[Array]:
        """(Wi u·∇s − rate)(φ + delay u·∇φ), for each component s."""
        mesh = self.grid.mesh
        x_rate, theta_rate = mesh.coordinate_rates(*motion.velocity)
        # The spherical axes turn with θ as the fluid moves.
        rates = polymer.rate(motion.strain_rate, motion.spin - theta_rate, self.alpha)
        delay = stabilisation.supg_time(self.wi, mesh.crossing_rate(x_rate, theta_rate))
        upwind = np.stack([np.ones_like(delay), delay * x_rate, delay * theta_rate])
        return [
            upwind * (self.wi * (x_rate * s_x + theta_rate * s_theta) - rate)
            for (_, s_x, s_theta), rate in zip(components, rates, strict=True)
        ]

    def residual(self, state: Array) -> Array:
        with np.errstate(all="ignore"):  # a wild iterate overflows, and Newton then drops it
            residual = self.galerkin.residual(self.weak_form, state)
            if self.wi:
                residual += self._elasticity * (self.grid.ripple_penalty @ state)
        return residual

    def jacobian(self, state: Array) -> csr_array:
        with np.errstate(all="ignore"):
            jacobian = self.galerkin.jacobian(self.weak_form, state)
        return jacobian + self._elasticity * self.grid.ripple_penalty if self.wi else jacobian

    def scale_update(self, update: Array) -> Array:
        weighted: Array = update / np.sqrt(len(update))
        weighted[: self.grid.stream.size] *= _STREAM_WEIGHT
        weighted[self.grid.stream.size :] *= max(1, self.wi)
        return weighted

    def residual_size(self, residual: Array) -> float:
        return float(np.sqrt(np.mean((residual / self.diagonal) ** 2)))

    @cached_property
    def diagonal(self) -> Array:
        """The size of each equation's own term."""
        if not self.wi:
            return self.grid.diagonal[: self.galerkin.size]
        penalty: Array = self.grid.ripple_penalty.diagonal()
        return self.grid.diagonal + self._elasticity * penalty

    def drag(self, state: Array, stokes: Array) -> float:
        """The drag over 6πη₀aU: the weak form, tested with a flow that moves the sphere.

        Any such flow will do for a solution. The smooth Stokes flow is the least sensitive to
        what the iteration leaves of the residual.
        """
        stream = self.grid.stream
        momentum = self.weak_form(self.galerkin.quantities(state))[0]
        drag = np.sum(stream.test(momentum) * stream.coefficients(stokes))
        if self.wi:
            drag += self._elasticity * (self.grid.ripple_penalty @ state)[: stream.size] @ stokes
        return float(drag) / (6 * np.pi)

    @property
    def _elasticity(self) -> float:
        return stabilisation.elasticity(self.wi, self.zeta)

    @cached_property
    def _far_field_supg_time(self) -> Array:
        return stabilisation.far_field_supg_time(self.grid.mesh, self.density)
