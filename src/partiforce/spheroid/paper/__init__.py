"""What only reproduces the spheroid paper: its training, scores, claims, figures and tables."""
