core_sources += files(
  'brood.c',
  'gde3.c',
  'grid.c',
  'list.c',
  'mapelites.c',
  'moead.c',
  'nsga2.c',
  'nsga3.c',
  'pool.c',
  'rebreed.c',
  'smsemoa.c',
)
subdir('auto')
subdir('cmaes')
subdir('cmoea')
