"""The weak forms of the disturbance w = u − y e_x of the shear, in units of K D and μ K:

    Re_s [y ∂w/∂x + w_y e_x + (w·∇)w] = −∇p + ∇²w,    ∇·w = 0.

Each function is an integrand. v and q test the momentum and the mass.
"""

from typing import Any

import ngsolve as ng
from ngsolve import Grad, InnerProduct, div

Function = Any  # NGSolve's, which has no types

# Streamline diffusion quiets the large, far elements. It grows to its full strength between
# these distances from the centre, and shrinks with the elements. At low Re_s it is not needed
# and would bias the lift.
_STREAMLINE_DIFFUSION, _RE_S_OF_HALF_DIFFUSION = 0.3, 10.0
_DIFFUSION_START, _DIFFUSION_FULL = 2.0, 5.0


def viscous_stress(w: Function, v: Function) -> Function:
    """∇w : ∇v"""
    return InnerProduct(Grad(w), Grad(v))


def incompressibility(w: Function, p: Function, v: Function, q: Function) -> Function:
    """−p ∇·v − q ∇·w"""
    return -p * div(v) - q * div(w)


def convection_with_shear(w: Function, v: Function) -> Function:
    """(y ∂w/∂x + w_y e_x) · v: the shear carries the disturbance, and is carried by it."""
    return ng.y * Grad(w)[:, 0] * v + w[1] * v[0]


def convection(w: Function, v: Function) -> Function:
    """(w·∇)w · v"""
    return Grad(w) * w * v


def linearised_convection(w: Function, about: Function, v: Function) -> Function:
    """((w₀·∇)w + (w·∇)w₀) · v, about the flow w₀."""
    return (Grad(w) * about + Grad(about) * w) * v


def streamline_diffusion(w: Function, v: Function, distance: Function, order: int) -> Function:
    """(y h / k²) ∂w/∂x · ∂v/∂x, far from the body, on elements of size h and degree k."""
    share = (distance - _DIFFUSION_START) / (_DIFFUSION_FULL - _DIFFUSION_START)
    ramp = ng.IfPos(share - 1, 1, ng.IfPos(share, share, 0))
    return ramp * ng.y * ng.specialcf.mesh_size / order**2 * Grad(w)[:, 0] * Grad(v)[:, 0]


def diffusion_strength(re_s: float) -> float:
    """What multiplies `streamline_diffusion`, beside the convection."""
    return _STREAMLINE_DIFFUSION * re_s / (re_s + _RE_S_OF_HALF_DIFFUSION)


def free_slip(v: Function) -> Function:
    """e_x · v on the top, where the disturbance cancels the shear's stress."""
    return v[0]
