operators_samples = static_library(
  'operators_samples',
  'samples.c',
  include_directories: private_includes,
  dependencies: check,
)

foreach name : [
  'avx2',
  'compass',
  'contribution',
  'contribution_shapes',
  'crowding',
  'directions',
  'frame',
  'hypervolume',
  'kernels',
  'niching',
  'place_set',
  'random',
  'ranking',
  'row_set',
  'selection',
  'sort',
  'spread',
  'variation',
]
  test(
    name,
    executable(
      'test_' + name,
      'test_@0@.c'.format(name),
      include_directories: private_includes,
      link_with: [operators_samples, harness, operators_libraries],
      dependencies: [check, libm],
    ),
    suite: 'operators',
    timeout: 120,
  )
endforeach
