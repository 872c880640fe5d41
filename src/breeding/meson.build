core_sources += files(
  'breeder.c',
  'crossing.c',
  'differential.c',
  'methods.c',
  'mutating.c',
  'own.c',
  'stream.c',
)
