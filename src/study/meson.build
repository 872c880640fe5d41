core_sources += files(
  'declarations.c',
  'ini.c',
  'keys.c',
  'layout.c',
  'lookup.c',
  'plan.c',
  'study.c',
  'values.c',
)
