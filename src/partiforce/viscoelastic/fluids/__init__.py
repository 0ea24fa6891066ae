"""Constitutive equations."""
