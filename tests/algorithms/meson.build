colony = declare_dependency(
  link_with: [
    static_library(
      'colony',
      'colony.c',
      include_directories: private_includes,
      dependencies: check,
    ),
    operators_samples,
    harness,
    polydeme_libraries.get_static_lib(),
  ],
  include_directories: private_includes,
  dependencies: [check, libm],
)

foreach name : [
  'archive',
  'auto',
  'auto_parts',
  'bins',
  'cmoea',
  'contract',
  'lifetime',
  'mapelites',
  'rebreed',
  'survival',
]
  test(
    name,
    executable('test_' + name, 'test_@0@.c'.format(name), dependencies: colony),
    suite: 'algorithms',
    timeout: 120,
  )
endforeach
