"""The weak forms, assembled on Taylor–Hood elements into equations for Newton's method.

The state holds the free coefficients, scaled to balance the Jacobian: elements differ a
thousandfold in size, which is too much for a factorisation in single precision.
"""

from typing import Any

import ngsolve as ng
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from partiforce.numerics.arrays import Array
from partiforce.spheroid.geometry import Body, Box
from partiforce.spheroid.solver import forms

# Put in the Jacobian alone, so that a pressure may be eliminated before its velocities.
_PRESSURE_PIVOT = -1e-4
_TYPICAL_RE_S = 10.0  # for the scaling alone


class Equations:
    """The discrete flow around one body, at the Re_s last set."""

    def __init__(self, mesh: Any, body: Body, box: Box, order: int) -> None:
        velocity = ng.VectorH1(
            mesh, order=order, dirichlet="body|wall|inlet", dirichlety="top", dirichletz="side"
        )
        self._space = velocity * ng.H1(mesh, order=order - 1)
        self._body, self._order = body, order
        self._free = np.flatnonzero(self._space.FreeDofs())
        self._flow = ng.GridFunction(self._space)
        _values(self._flow.vec)[:] = self._on_body(ng.CF((-ng.y, 0, 0)))
        arm = ng.CF((ng.x, ng.y - body.centre[1], ng.z))
        units = [ng.CF(tuple(unit)) for unit in np.eye(3)]
        motions = [*units, *(ng.Cross(unit, arm) for unit in units)]
        self._rigid_motions = np.array([self._on_body(motion) for motion in motions])
        self._assemble(ng.Norm(arm), box)
        self._balance(ng.Norm(arm))
        self.size = len(self._free)

    def _assemble(self, distance: Any, box: Box) -> None:
        (w, p), (v, q) = self._space.TnT()
        known = self._flow.components[0]
        dx = self._dx(2 * self._order - 1)

        self._viscous = self._matrix(
            forms.viscous_stress(w, v) * dx, forms.incompressibility(w, p, v, q) * dx
        )
        # Integrated exactly, since it dwarfs the rest in the far field.
        shearing = forms.convection_with_shear(w, v) * self._dx(2 * self._order)
        # All matrices have one pattern, so only the first keeps it.
        self._inertia = self._matrix(shearing).data.astype(np.float32)
        along_streamlines = forms.streamline_diffusion(w, v, distance, self._order) * dx
        self._diffusion = self._matrix(along_streamlines).data.astype(np.float32)
        self._linear = self._with_values(np.empty_like(self._viscous.data))
        self._convection = ng.BilinearForm(self._space, nonassemble=True)
        self._convection += (forms.convection(w, v) * dx).Compile()
        self._convection_slope = ng.BilinearForm(self._space)
        self._convection_slope += (forms.linearised_convection(w, known, v) * dx).Compile()
        top_stress = ng.LinearForm(self._space)
        if box.free_slip_top:
            top_stress += forms.free_slip(v) * ng.ds("top")
        self._top_stress = _values(top_stress.Assemble().vec).copy()

    def _balance(self, distance: Any) -> None:
        velocities = self._space.components[0].ndof
        self.set_re_s(_TYPICAL_RE_S)
        viscous = self._viscous.diagonal()
        pivots = viscous + abs(self._linear.diagonal() - viscous)
        divergence = self._viscous[velocities:, :velocities]
        pivots[velocities:] = divergence.power(2) @ (1 / pivots[:velocities])
        self._scale = pivots[self._free] ** -0.5

        entries = self._with_values(np.arange(self._viscous.nnz, dtype=np.int32))
        self._entries = entries[self._free][:, self._free]
        rows = np.repeat(np.arange(len(self._free), dtype=np.int32), np.diff(self._entries.indptr))
        scale = self._scale.astype(np.float32)
        self._entry_scale = scale[rows] * scale[self._entries.indices]
        self._pressure_pivots = np.flatnonzero(rows == self._entries.indices)[
            self._free >= velocities
        ]

        # Updates are measured by their dissipation, discounted by distance as the loads do.
        reach = ng.GridFunction(self._space)
        sizes = ng.BilinearForm(self._space.components[0].components[0], diagonal=True)
        trial, test = sizes.space.TnT()
        dissipation = ng.Grad(trial) * ng.Grad(test)
        sizes += dissipation / (1 + distance) ** 2 * self._dx(2 * self._order - 1)
        sizes.Assemble()
        for component in reach.components[0].components:
            component.vec.data = sizes.mat.AsVector()
        weights = np.sqrt(_values(reach.vec)[self._free])
        self._weights: Array = weights * self._scale / self._body.centre[1]

    def _dx(self, degree: int) -> Any:
        rules = {
            ng.TET: ng.IntegrationRule(ng.TET, degree),
            ng.PRISM: ng.IntegrationRule(ng.PRISM, 2 * self._order),
        }
        return ng.dx(intrules=rules)

    def _matrix(self, *terms: Any) -> csr_array:
        form = ng.BilinearForm(self._space)
        for term in terms:
            form += term.Compile()
        values, columns, starts = map(np.asarray, form.Assemble().mat.CSR())
        return csr_array((values, columns, starts.astype(np.int32)), copy=True)

    def _with_values(self, values: NDArray[Any]) -> csr_array:
        return csr_array((values, self._viscous.indices, self._viscous.indptr))

    def _on_body(self, velocity: Any) -> Array:
        function = ng.GridFunction(self._space)
        surface = self._space.mesh.Boundaries("body")
        function.components[0].Set(velocity, definedon=surface, dual=True)
        return _values(function.vec).copy()

    def set_re_s(self, re_s: float) -> None:
        self._re_s = re_s
        values = np.multiply(self._diffusion, forms.diffusion_strength(re_s), out=self._linear.data)
        values += self._inertia
        values *= re_s
        values += self._viscous.data

    def flow(self, state: Array) -> Any:
        """The disturbance and pressure as an NGSolve function, valid until the next call."""
        _values(self._flow.vec)[self._free] = state * self._scale
        return self._flow

    def state_of(self, flow: Any) -> Array:
        """The state nearest to a flow of another order on this mesh."""
        nearest = ng.GridFunction(self._space)
        for part, other in zip(nearest.components, flow.components, strict=True):
            part.Set(other)
        state: Array = _values(nearest.vec)[self._free] / self._scale
        return state

    def _whole_residual(self, state: Array) -> Array:
        flow = self.flow(state).vec
        convection = flow.CreateVector()
        self._convection.Apply(flow, convection)
        linear: Array = self._linear @ _values(flow) + self._top_stress
        return linear + self._re_s * _values(convection)

    def residual(self, state: Array) -> Array:
        residual: Array = self._whole_residual(state)[self._free] * self._scale
        return residual

    def jacobian(self, state: Array) -> csr_array:
        self.flow(state)
        values = _values(self._convection_slope.Assemble().mat.AsVector())
        values *= self._re_s
        values += self._linear.data
        free = values[self._entries.data]
        free *= self._entry_scale
        free[self._pressure_pivots] = _PRESSURE_PIVOT
        return csr_array((free, self._entries.indices, self._entries.indptr))

    def scale_update(self, update: Array) -> Array:
        return update * self._weights

    def residual_size(self, residual: Array) -> float:
        return float(np.sqrt(np.mean(residual**2)) / self._body.centre[1])

    def coefficients(self, state: Array) -> Array:
        """cd, cl, cs, cm, cm_roll and cm_yaw, from the residual's work on rigid motions."""
        loads = -self._rigid_motions @ self._whole_residual(state)
        # The undisturbed shear adds a torque: the volume of as much of the body as is meshed.
        loads[5] -= np.pi / (12 if self._body.is_symmetric else 6)
        return self._body.coefficients(loads / self._re_s)


def _values(vector: Any) -> Array:
    view: Array = vector.FV().NumPy()
    return view
