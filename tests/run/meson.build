run_studies = declare_dependency(
  sources: files('studies.c'),
  include_directories: private_includes,
  link_with: polydeme_libraries.get_static_lib(),
  dependencies: [check, msgpack, libm],
)

foreach name : ['front', 'judge']
  test(
    name,
    executable(
      'test_' + name,
      'test_@0@.c'.format(name),
      link_with: [operators_samples, harness],
      dependencies: run_studies,
    ),
    suite: 'run',
  )
endforeach

run_ranks_test = executable(
  'test_ranks',
  'lockstep.c',
  'test_ranks.c',
  dependencies: [run_studies, mpi_harness],
)
on_every_rank_count += {'run': run_ranks_test}
