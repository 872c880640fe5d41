toys = declare_dependency(sources: files('toys.c'), dependencies: run_studies)

foreach name : ['altered', 'driving', 'edge_cases', 'models']
  test(
    name,
    executable(
      'test_' + name,
      'test_@0@.c'.format(name),
      c_args: test_data,
      link_with: harness,
      dependencies: [toys, recovery_scratch],
    ),
    suite: 'embedding',
    timeout: 180,
  )
endforeach

on_every_rank_count += {
  'embedding': executable('test_ranks', 'test_ranks.c', dependencies: [toys, mpi_harness]),
}

fragile_models = []
foreach name, flags : {'fragile': [], 'later': '-DLATER_VERSION', 'nameless': '-DOTHER_NAME'}
  fragile_models += shared_module(
    name,
    'fragile.c',
    c_args: flags,
    include_directories: public_includes,
  )
endforeach
test(
  'library',
  python,
  args: files('test_library.py'),
  env: cli_environment + {'MODELS': meson.current_build_dir()},
  depends: [polydeme, fragile_models],
  suite: ['cli', 'embedding'],
  timeout: 300,
)
