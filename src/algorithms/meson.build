# Each is NAME.c, or a folder NAME, and defines pdeme_NAME.
algorithms = [
  'nsga2',
  'nsga3',
  'moead',
  'smsemoa',
  'gde3',
  'cmaes',
  'auto',
  'cmoea',
  'mapelites',
]

core_sources += files('brood.c', 'grid.c', 'list.c', 'pool.c', 'rebreed.c')
foreach name : algorithms
  if import('fs').is_dir(name)
    subdir(name)
  else
    core_sources += files(name + '.c')
  endif
endforeach

configure_file(
  output: 'names.h',
  configuration: {'PDEME_EACH_ALGORITHM(X)': 'X(' + ') X('.join(algorithms) + ')'},
)
