core_sources += files(
  'constrained.c',
  'dtlz.c',
  'list.c',
  'zdt.c',
)
