project(
  'polydeme',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: [
    'c_std=c11',
    'buildtype=release',
    'warning_level=3',
    'pkgconfig.relocatable=true',
  ],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  # A fused multiply-add rounds once, so results would depend on the processor.
  '-ffp-contract=off',
  '-fno-math-errno',
  '-Wconversion',
  '-Wshadow',
  '-Wstrict-prototypes',
  '-Wno-missing-field-initializers',
  language: 'c',
)

public_includes = include_directories('include')
private_includes = include_directories('.', 'include')

mpi = dependency(get_option('mpi'), include_type: 'system')
mpi_programs = mpi.get_variable('prefix') / 'bin'
# So that an installed copy still finds an MPI that is not the system's.
mpi_rpath = mpi.get_variable('prefix') == '/usr' ? '' : mpi.get_variable('libdir')
msgpack = dependency('msgpack-c', 'msgpack', include_type: 'system')
jansson = dependency('jansson', include_type: 'system')
sleef = dependency('sleef', include_type: 'system')
xxhash = dependency('libxxhash', version: '>= 0.8.0', include_type: 'system')
libm = cc.find_library('m')
# Random123 is a few headers, with no pkg-config file.
random123 = []
if not cc.check_header('Random123/philox.h')
  random123 = dependency('random123', include_type: 'system')
endif

subdir('comm')
subdir('operators')
subdir('src')

polydeme_libraries = both_libraries(
  'polydeme',
  link_whole: [core_library, comm_library] + operators_libraries,
  dependencies: [mpi, msgpack, jansson, sleef, xxhash, libm],
  version: meson.project_version(),
  # No release breaks a linked program, so this stays, whatever the version.
  soversion: 0,
  install: true,
  install_rpath: mpi_rpath,
)
polydeme_dep = declare_dependency(
  link_with: polydeme_libraries.get_shared_lib(),
  include_directories: public_includes,
)
install_subdir('include/polydeme', install_dir: get_option('includedir'))
import('pkgconfig').generate(
  polydeme_libraries,
  description: 'Island-model, multi-objective evolution on MPI',
)

supervisor_library = static_library(
  'supervisor',
  supervisor_sources + launch_sources,
  include_directories: private_includes,
  implicit_include_directories: false,
  link_with: polydeme_libraries.get_static_lib(),
  dependencies: [launch_dependencies, libm],
)

report_library = static_library(
  'report',
  report_sources,
  include_directories: private_includes,
  implicit_include_directories: false,
  link_with: polydeme_libraries.get_static_lib(),
  dependencies: [msgpack, jansson, xxhash, libm],
)

sweep_library = static_library(
  'sweep',
  sweep_sources,
  include_directories: private_includes,
  implicit_include_directories: false,
  link_with: polydeme_libraries.get_static_lib(),
  dependencies: [msgpack, jansson, sleef, xxhash, libm],
)

# The command holds the library, so it can be copied to any node.
commands = declare_dependency(
  include_directories: public_includes,
  link_with: static_library(
    'commands',
    command_sources,
    include_directories: public_includes,
    implicit_include_directories: false,
    link_with: [
      supervisor_library,
      report_library,
      sweep_library,
      polydeme_libraries.get_static_lib(),
    ],
  ),
  dependencies: [jansson, libm],
)
polydeme = executable(
  'polydeme',
  'src/cli/main.c',
  implicit_include_directories: false,
  dependencies: commands,
  install: true,
  install_rpath: mpi_rpath,
)
meson.override_dependency('polydeme', polydeme_dep)
meson.override_find_program('polydeme', polydeme)

subdir('src/cli/manual')
if meson.is_subproject()
  subdir_done()
endif

subdir('examples')
if get_option('tests').allowed()
  subdir('tests')
endif
subdir('benchmarks')
subdir('benchmarks/simulated')
