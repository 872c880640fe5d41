check = dependency('check', required: get_option('tests'), include_type: 'system')
if not check.found()
  subdir_done()
endif

mpiexec = find_program('mpiexec.mpich', 'mpiexec')
# Ranks of a test stay on this machine, and hwloc's PCI plug-in leaks under the sanitizers.
mpi_environment = {'UCX_NET_DEVICES': 'lo', 'HWLOC_COMPONENTS': '-pci'}
test_data = '-DTEST_DATA="@0@"'.format(meson.current_source_dir() / 'data')

add_test_setup('default', exclude_suites: 'large', is_default: true)

subdir('comm')
subdir('operators')
subdir('problems')
subdir('run')
subdir('project')
subdir('cli')
subdir('study')
