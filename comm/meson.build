comm_sources = files(
  'arming.c',
  'broadcast.c',
  'byte_row.c',
  'comm.c',
  'faults.c',
  'finalize.c',
  'gather.c',
  'group.c',
  'hypercube.c',
  'idle.c',
  'launcher.c',
  'letter.c',
  'mpi_version.c',
  'peers.c',
  'population.c',
  'reduce.c',
  'transport.c',
  'wire.c',
  'wire_population.c',
)

comm_library = static_library(
  'comm',
  comm_sources,
  include_directories: private_includes,
  dependencies: [mpi, msgpack],
  gnu_symbol_visibility: 'hidden',
)
