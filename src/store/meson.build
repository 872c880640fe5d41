core_sources += files(
  'file.c',
  'folder.c',
  'log.c',
  'records.c',
  'summary.c',
  'tables.c',
)
