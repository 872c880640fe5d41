rank_sum = executable(
  'rank_sum',
  'rank_sum.c',
  include_directories: private_includes,
  link_with: sweep_library,
  dependencies: [sleef, libm],
)

# Debian's SciPy and Selenium serve only Debian's Python, which another may hide on the PATH.
debians_python = find_program('/usr/bin/python3', 'python3')

foreach topic : ['again', 'grid', 'ranks', 'statistics']
  test(
    'sweep_' + topic,
    debians_python,
    args: files('test_' + topic + '.py'),
    env: cli_environment + {
      'PYTHONPATH': meson.project_source_root() / 'tests/cli',
      'RANK_SUM': rank_sum.full_path(),
      'FRAGILE_MODEL': fragile_models[0].full_path(),
    },
    depends: [polydeme, rank_sum, fragile_models],
    suite: 'sweep',
    timeout: 300,
  )
endforeach
