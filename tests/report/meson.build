foreach topic : ['command', 'front', 'jobs', 'pictures', 'sweeps']
  test(
    'report_' + topic,
    debians_python,
    args: files('test_' + topic + '.py'),
    env: cli_environment + {
      'PYTHONPATH': '@0@/tests/cli:@0@/tests/sweep'.format(meson.project_source_root()),
    },
    depends: polydeme,
    suite: 'report',
    timeout: 300,
  )
endforeach
