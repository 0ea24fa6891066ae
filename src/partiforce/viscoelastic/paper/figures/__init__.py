"""The viscoelastic paper's figures, each drawn by the function of its name."""
