test(
  'keys_are_documented',
  find_program('keys_are_documented.sh'),
  args: [
    executable(
      'key_table',
      'key_table.c',
      include_directories: public_includes,
      link_with: polydeme_libraries.get_static_lib(),
    ),
    files('../../docs/study.md'),
  ],
  suite: 'project',
)

test('layers', find_program('python3'), args: files('test_layers.py'), suite: 'project')

test(
  'symbols',
  find_program('symbols.sh'),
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
  env: mpi_environment + {
    'POLYDEME': polydeme.full_path(),
    'MPIEXEC': mpiexec.full_path(),
    'MPI': get_option('mpi'),
    'PKG_CONFIG_PATH': ':'.join(get_option('pkg_config_path')),
    # These jobs start as a user's do.
    'MPIR_CVAR_NOLOCAL': '0',
  },
  depends: polydeme,
  suite: ['project', 'builds'],
  is_parallel: false,
  timeout: 900,
)

test(
  'docs',
  find_program('python3'),
  args: files('test_docs.py'),
  env: mpi_environment + {
    'BUILD': meson.project_build_root(),
    'MPIEXEC': mpiexec.full_path(),
    'POLYDEME': polydeme.full_path(),
  },
  depends: [polydeme, recovery_example, hexapod, quadruped_targets],
  suite: 'project',
  timeout: 600,
)

foreach topic : ['guide', 'install', 'manual', 'reference', 'surface']
  test(
    topic,
    find_program('python3'),
    args: files('test_' + topic + '.py'),
    env: mpi_environment + {
      'BUILD': meson.project_build_root(),
      'LIBRARY': polydeme_libraries.get_shared_lib().full_path(),
      'MPIEXEC': mpiexec.full_path(),
      'POLYDEME': polydeme.full_path(),
      'PYTHONPATH': '@0@/docs:@0@/tests/cli'.format(meson.project_source_root()),
      'SANITIZER': get_option('b_sanitize'),
      'PYTHONDONTWRITEBYTECODE': '1',
    },
    depends: [
      polydeme,
      polydeme_libraries.get_shared_lib(),
      polydeme_libraries.get_static_lib(),
      man_page,
      completion,
    ],
    suite: 'project',
    timeout: 300,
  )
endforeach
