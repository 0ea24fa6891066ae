"""What only reproduces the active paper: its fields, network, scores, figures and tables."""
