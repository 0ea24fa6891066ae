# All that is particular to your cluster or machine. None of it changes a result.
# Try it with: partiforce check
account: # Slurm's; empty for your default
partition:
scratch: openfoam-runs # for the case directories; every node must see it

# Where OpenFOAM is. With none of these three, the PATH's or scripts/install-openfoam's is used.
modules: [] # such as [gcc/13, openfoam/2412]
setup: # a script to source after them, such as /opt/openfoam2412/etc/bashrc
container: [] # put before each of its programs, such as [apptainer, exec, /images/openfoam.sif]
mpirun: [mpirun, -np] # followed by the number of ranks; or [srun, -n]

# A solver may have its own modules, setup, container and mpirun.
# rheotool:
#   modules: [OpenFOAM/9, rheoTool/6]

# For training the active study's networks. Its account and partition default to those above.
# gpu:
#   partition: gpu
#   gres: gpu:1
