test(
  'keys_are_documented',
  find_program('keys_are_documented.sh'),
  args: [
    executable('key_table', 'key_table.c', dependencies: polydeme_dep),
    files('../../docs/study.md'),
  ],
  suite: 'project',
)

test(
  'layers',
  find_program('layers.sh'),
  args: [
    meson.project_source_root(),
    polydeme_libraries.get_shared_lib(),
    polydeme_libraries.get_static_lib(),
  ],
  suite: 'project',
)

test(
  'other_builds',
  find_program('python3'),
  args: files('test_builds.py'),
  env: mpi_environment + {'POLYDEME': polydeme.full_path(), 'MPIEXEC': mpiexec.full_path()},
  depends: polydeme,
  suite: ['project', 'builds'],
  is_parallel: false,
  timeout: 900,
)
