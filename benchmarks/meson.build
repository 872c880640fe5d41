executable(
  'collectives',
  'collectives.c',
  include_directories: private_includes,
  link_with: comm_library,
  dependencies: [mpi, msgpack, libm],
)

executable('bare', 'bare.c', include_directories: public_includes, dependencies: libm)
shared_module('instant', 'instant.c', include_directories: public_includes, dependencies: libm)

shared_module('sleeper', 'sleeper.c', include_directories: public_includes, dependencies: libm)
shared_module(
  'landscapes',
  'landscapes.c',
  include_directories: public_includes,
  dependencies: [sleef, libm],
)

wanted = get_option('benchmarks')
if wanted.disabled() or not add_languages('cpp', native: false, required: wanted)
  subdir_done()
endif

cpp = meson.get_compiler('cpp')
pagmo = [
  cpp.find_library('pagmo', has_headers: 'pagmo/problem.hpp', required: wanted, disabler: true),
  cpp.find_library('boost_serialization', required: wanted, disabler: true),
]
executable(
  'pagmo_run',
  'pagmo_run.cpp',
  dependencies: [
    pagmo,
    dependency('eigen3', include_type: 'system', required: wanted, disabler: true),
  ],
  override_options: 'cpp_std=c++17',
  build_by_default: false,
)

executable(
  'kernels',
  'kernels.cpp',
  include_directories: private_includes,
  link_with: operators_libraries,
  dependencies: pagmo,
  override_options: 'cpp_std=c++17',
  build_by_default: false,
)
