simgrid = dependency('simgrid', include_type: 'system', required: get_option('simulation'))
if not simgrid.found()
  subdir_done()
endif

replaced = [
  # evaluator.c
  'pdeme_simulator_evaluator',
  # wait.c
  'pdeme_idle_pause',
  'pdeme_idle_watch',
  # clock.c
  'clock_gettime',
  # mpi.c
  'MPI_Cancel',
  'MPI_Comm_idup',
  'MPI_Irecv',
  'MPI_Isend',
  'MPI_Issend',
  'MPI_Test',
  # heap.c
  'aligned_alloc',
  'calloc',
  'free',
  'malloc',
  'realloc',
  'reallocarray',
]
wraps = []
foreach symbol : replaced
  wraps += '-Wl,--wrap=' + symbol
endforeach

# Only comm/ is compiled again, for SMPI's <mpi.h>. The rest is the library's own objects.
shared_library(
  'simulated',
  files('clock.c', 'evaluator.c', 'heap.c', 'main.c', 'mpi.c', 'rank.c', 'wait.c'),
  comm_sources,
  c_args: ['-isystem', simgrid.get_variable('includedir') / 'smpi'],
  include_directories: private_includes,
  implicit_include_directories: false,
  link_whole: [core_library] + operators_libraries,
  link_args: wraps,
  dependencies: [simgrid, msgpack, jansson, sleef, xxhash, random123, libm],
  build_by_default: false,
)
