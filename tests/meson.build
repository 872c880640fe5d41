check = dependency('check', required: get_option('tests'), include_type: 'system')
if not check.found()
  subdir_done()
endif

# The launcher beside the library. Debian's plain mpiexec may be that of another MPI.
mpiexec = find_program(
  mpi_programs / (get_option('mpi').startswith('ompi') ? 'mpiexec.openmpi' : 'mpiexec.mpich'),
  mpi_programs / 'mpiexec',
  'mpiexec',
)
mpi_environment = {
  # Ranks of a test stay on this machine.
  'UCX_NET_DEVICES': 'lo',
  # The tests start thousands of ranks, and these make each start cheaper. hwloc's PCI plug-in also
  # leaks under the sanitizers.
  'HWLOC_PLUGINS_PATH': '/nonexistent',
  'HWLOC_COMPONENTS': '-linux:pci,-linux:io,-x86',
  'UCX_MM_RX_BUFS_GROW': '32',
  'UCX_TCP_RX_BUFS_GROW': '8',
  'UCX_TCP_TX_BUFS_GROW': '8',
  # A job may use only one of those transports.
  'UCX_WARN_UNUSED_ENV_VARS': 'n',
}
# This MPICH spins in MPI_Init until the node's other ranks come, which doubles the cost of a start
# when they share cores. All its messages go through UCX either way.
if mpi.name() == 'mpich' and mpi.version().startswith('4.0')
  mpi_environment += {'MPIR_CVAR_NOLOCAL': '1'}
endif
test_data = '-DTEST_DATA="@0@"'.format(meson.current_source_dir() / 'data')

add_test_setup(
  'default',
  env: {'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1'},
  exclude_suites: 'large',
  is_default: true,
)

harness = static_library(
  'harness',
  'support/harness.c',
  'support/table.c',
  c_args: test_data,
  include_directories: private_includes,
  dependencies: check,
)

# A suite's name and program, for those that run on every rank count.
on_every_rank_count = {}

subdir('comm')
subdir('operators')
subdir('problems')
subdir('topologies')
subdir('algorithms')
subdir('breeding')
subdir('migration')
subdir('run')
subdir('launch')
subdir('project')
subdir('cli')
subdir('study')
subdir('evaluators')
subdir('recovery')
subdir('embedding')
subdir('sweep')
subdir('cmaes')
subdir('points')
subdir('scheduling')
subdir('report')
subdir('examples')
subdir('scarcity')
subdir('fuzz')

foreach suite, program : on_every_rank_count
  foreach ranks : range(1, 17)
    test(
      '@0@_on_@1@_ranks'.format(suite, ranks),
      mpiexec,
      args: ['-n', ranks.to_string(), program],
      env: mpi_environment,
      suite: suite,
      is_parallel: false,
      timeout: 180,
    )
  endforeach
endforeach
