core_sources = files('version.c')
subdir('algorithms')
subdir('beacon')
subdir('breeding')
subdir('csv')
subdir('evaluators')
subdir('launch')
subdir('migration')
subdir('points')
subdir('problems')
subdir('recovery')
subdir('report')
subdir('run')
subdir('scheduling')
subdir('store')
subdir('study')
subdir('sweep')
subdir('text')
subdir('topologies')

core_library = static_library(
  'core',
  core_sources,
  c_args: [
    '-DPDEME_VERSION="@0@"'.format(meson.project_version()),
    '-DPDEME_COMPILER="@0@ @1@"'.format(cc.get_id(), cc.version()),
  ],
  include_directories: private_includes,
  implicit_include_directories: false,
  dependencies: [msgpack, jansson, sleef, xxhash],
  gnu_symbol_visibility: 'hidden',
)

supervisor_sources = files(
  'launch/child.c',
  'launch/console.c',
  'launch/copy.c',
  'launch/cores.c',
  'launch/job.c',
  'launch/keeper.c',
  'launch/lines.c',
  'launch/litter.c',
  'launch/mpiexec.c',
  'launch/news.c',
  'launch/patience.c',
  'launch/placement.c',
  'launch/rank.c',
  'launch/staging.c',
  'launch/supervisor.c',
  'launch/tap.c',
  'launch/verdict.c',
  'launch/watch.c',
)

subdir('cli')
