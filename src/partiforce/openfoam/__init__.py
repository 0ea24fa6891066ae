"""Writing, running and reading OpenFOAM and rheoTool cases, for any study."""
