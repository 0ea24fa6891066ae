# All that is particular to your cluster or machine. None of it changes a result.
account: # Slurm's; empty for your default
partition:
modules: [] # loaded before OpenFOAM runs, such as [gcc/13, openfoam/2412]
container: [] # put before it, such as [apptainer, exec, /images/openfoam.sif]
mpirun: [mpirun, -np] # followed by the number of ranks; or [srun, -n]
scratch: openfoam-runs # for the case directories; every node must see it
