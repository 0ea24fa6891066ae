"""Reading the files that PIV programs write."""
