# The supervisor is a part of the command, and not of the library.
launch_hosts_sources = files('hosts.c', 'hosts_file.c', 'hosts_roll.c', 'hosts_slurm.c')
launch_stage_sources = files('stage.c', 'stage_pack.c', 'stage_unpack.c')

launch_sources = launch_hosts_sources + launch_stage_sources
launch_dependencies = declare_dependency(
  compile_args: '-DLAUNCH_MPI_PROGRAMS="@0@"'.format(mpi_programs),
)
