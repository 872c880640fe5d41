core_sources += files(
  'bank.c',
  'bound.c',
  'decoder.c',
  'gantt.c',
  'generator.c',
  'instance.c',
  'menu.c',
  'place.c',
  'reading.c',
  'table.c',
)
