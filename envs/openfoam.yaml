# Installed by scripts/install-openfoam.
channels: [conda-forge, nodefaults]
dependencies: [openfoam=2412]
