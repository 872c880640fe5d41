foreach example, targets : {'hexapod': hexapod, 'network': network}
  test(
    example,
    python,
    args: files('test_' + example + '.py'),
    env: cli_environment + {
      'BUILT_EXAMPLES': meson.project_build_root() / 'examples',
      'PYTHONPATH': meson.project_source_root() / 'tests' / 'cli',
    },
    depends: [polydeme, targets],
    suite: 'examples',
    timeout: 300,
  )
endforeach

test(
  'quadruped',
  python,
  args: files('test_quadruped.py'),
  env: cli_environment + {
    'QUADRUPED': mujoco.found() ? meson.project_build_root() / 'examples' / 'quadruped' : '',
    'PYTHONPATH': meson.project_source_root() / 'tests' / 'cli',
  },
  depends: [polydeme, quadruped_targets],
  suite: 'examples',
  timeout: 300,
)
