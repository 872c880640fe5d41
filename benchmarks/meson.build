executable(
  'collectives',
  'collectives.c',
  include_directories: private_includes,
  link_with: comm_library,
  dependencies: [mpi, msgpack, libm],
)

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
executable(
  'pagmo_nsga2',
  'pagmo_nsga2.cpp',
  dependencies: [
    cpp.find_library('pagmo', has_headers: 'pagmo/problem.hpp', required: wanted, disabler: true),
    cpp.find_library('boost_serialization', required: wanted, disabler: true),
  ],
  override_options: 'cpp_std=c++17',
  build_by_default: false,
)
