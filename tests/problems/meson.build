test(
  'problems',
  executable(
    'test_problems',
    'test_problems.c',
    '../support/harness.c',
    '../support/table.c',
    '../../src/problems/constrained.c',
    '../../src/problems/dtlz.c',
    '../../src/problems/list.c',
    '../../src/problems/zdt.c',
    c_args: test_data,
    include_directories: private_includes,
    dependencies: [check, sleef, libm],
  ),
  suite: 'problems',
)
