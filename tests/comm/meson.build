# For any test program that runs under mpiexec. It brings main().
mpi_harness = declare_dependency(
  sources: files('../support/mpi_harness.c'),
  include_directories: private_includes,
  dependencies: [check, mpi],
)

comm_samples = declare_dependency(
  link_with: [
    static_library(
      'comm_samples',
      'samples.c',
      include_directories: private_includes,
      dependencies: check,
    ),
    comm_library,
    harness,
  ],
  include_directories: private_includes,
  dependencies: [check, mpi, msgpack, libm],
)

foreach name : ['solo', 'peers', 'population', 'damage']
  test(
    'comm_' + name,
    executable('test_' + name, 'test_@0@.c'.format(name), dependencies: comm_samples),
    suite: 'comm',
    timeout: 60,
  )
endforeach

test(
  'comm_only_point_to_point',
  find_program('only_point_to_point.sh'),
  args: [find_program('nm').full_path(), comm_library],
  suite: 'comm',
)

comm_ranks_test = executable(
  'test_ranks',
  'ranks_collectives.c',
  'ranks_groups.c',
  'ranks_lifetime.c',
  'ranks_messages.c',
  'ranks_reduce.c',
  'ranks_traffic.c',
  'send_tap.c',
  'team.c',
  'test_ranks.c',
  dependencies: [comm_samples, mpi_harness],
)
on_every_rank_count += {'comm': comm_ranks_test}

comm_world_ranks = '10'
comm_world_test = executable(
  'test_world',
  'test_world.c',
  c_args: '-DWORLD_RANKS=' + comm_world_ranks,
  dependencies: comm_samples,
)
test(
  'comm_world',
  mpiexec,
  args: ['-n', comm_world_ranks, comm_world_test],
  env: mpi_environment,
  suite: 'comm',
  is_parallel: false,
  timeout: 60,
)
# Among five hosts, MPICH's start-up sends some messages that get no reply.
comm_world_hosts = '127.0.0.1:2,127.0.0.2:2,127.0.0.3:2,127.0.0.4:2,127.0.0.5:2'
test(
  'comm_world_over_tcp',
  mpiexec,
  args: ['-launcher', 'fork', '-hosts', comm_world_hosts, '-n', comm_world_ranks, comm_world_test],
  env: mpi_environment + {'UCX_TLS': 'tcp,self'},
  suite: 'comm',
  is_parallel: false,
  timeout: 60,
)

comm_large_test = executable(
  'test_large',
  'team.c',
  'test_large.c',
  dependencies: [comm_samples, mpi_harness],
)
test(
  'comm_over_2_gib',
  mpiexec,
  args: ['-n', '2', comm_large_test],
  env: mpi_environment,
  suite: 'large',
  is_parallel: false,
  timeout: 300,
)
