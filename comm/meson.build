comm_sources = files(
  'broadcast.c',
  'comm.c',
  'gather.c',
  'hypercube.c',
  'idle.c',
  'letter.c',
  'population.c',
  'reduce.c',
  'transport.c',
  'wire.c',
  'wire_population.c',
)
