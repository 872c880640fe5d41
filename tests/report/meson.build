test(
  'report_command',
  python,
  args: files('test_command.py'),
  env: cli_environment + {'PYTHONPATH': meson.project_source_root() / 'tests/cli'},
  depends: polydeme,
  suite: 'report',
  timeout: 300,
)
