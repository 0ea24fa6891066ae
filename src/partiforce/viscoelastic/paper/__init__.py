"""What only reproduces the viscoelastic paper: its models, scores, claims, figures and tables."""
