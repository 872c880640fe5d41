test(
  'problems',
  executable(
    'test_problems',
    'test_problems.c',
    link_with: [harness, polydeme_libraries.get_static_lib()],
    include_directories: private_includes,
    dependencies: [check, sleef, libm],
  ),
  suite: 'problems',
)
