operators_harness = static_library(
  'operators_harness',
  '../support/harness.c',
  'samples.c',
  '../support/table.c',
  c_args: test_data,
  include_directories: private_includes,
  dependencies: check,
)

foreach name : [
  'avx2',
  'crowding',
  'hypervolume',
  'kernels',
  'random',
  'ranking',
  'selection',
  'sort',
  'variation',
]
  test(
    name,
    executable(
      'test_' + name,
      'test_@0@.c'.format(name),
      include_directories: private_includes,
      link_with: [operators_harness, operators_libraries],
      dependencies: [check, libm],
    ),
    suite: 'operators',
    timeout: 120,
  )
endforeach
