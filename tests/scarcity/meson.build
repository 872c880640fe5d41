scarce_link_args = []
foreach name : [
  'aligned_alloc',
  'asprintf',
  'calloc',
  'fclose',
  'fdatasync',
  'fdopen',
  'fflush',
  'fopen64',
  'fsync',
  'ftruncate64',
  'malloc',
  'mkdir',
  'open_memstream',
  'opendir',
  'realloc',
  'reallocarray',
  'realpath',
  'rename',
  'strdup',
  'strndup',
  'vasprintf',
]
  scarce_link_args += '-Wl,--wrap=' + name
endforeach
scarce = declare_dependency(
  sources: files('scarce.c'),
  include_directories: private_includes,
  link_args: scarce_link_args,
)

test(
  'scarce_library',
  executable(
    'test_library',
    'test_library.c',
    link_with: harness,
    dependencies: [scarce, toys, recovery_scratch],
  ),
  suite: 'scarcity',
  timeout: 600,
)

scarce_command = executable(
  'polydeme',
  'command.c',
  objects: polydeme.extract_all_objects(recursive: false),
  link_args: '-Wl,--wrap=pdeme_comm_create_world',
  dependencies: [scarce, commands],
)
test(
  'scarce_command',
  python,
  args: files('test_command.py'),
  env: cli_environment + {
    'POLYDEME': scarce_command.full_path(),
    'PYTHONPATH': meson.project_source_root() / 'tests/cli',
  },
  depends: scarce_command,
  suite: 'scarcity',
  timeout: 600,
)
