# The report is a part of the command, and not of the library.
foreach option : ['d3', 'd3_licence']
  if not import('fs').is_file(get_option(option))
    error(get_option(option), 'is missing: install libjs-d3, or give its path as -D' + option)
  endif
endforeach

# Each comes after those that it imports.
report_modules = files(
  'page/format.js',
  'page/elements.js',
  'page/palette.js',
  'page/saving.js',
  'page/labels.js',
  'page/figure.js',
  'page/axes.js',
  'page/designs.js',
  'page/origin.js',
  'page/panel.js',
  'page/picking.js',
  'page/tiles.js',
  'page/archive.js',
  'page/bins.js',
  'page/failures.js',
  'page/profile.js',
  'page/scatter.js',
  'page/cube.js',
  'page/parallel.js',
  'page/space.js',
  'page/front.js',
  'page/gantt.js',
  'page/islands.js',
  'page/curves.js',
  'page/progress.js',
  'page/ranks.js',
  'page/run.js',
  'page/boxes.js',
  'page/comparison.js',
  'page/sweep.js',
  'page/main.js',
)

report_page = custom_target(
  input: [
    'page/page.html',
    'page/style.css',
    get_option('d3'),
    get_option('d3_licence'),
    report_modules,
  ],
  output: 'page_start.c',
  command: [find_program('embed.sh'), '@INPUT@'],
  capture: true,
)

report_sources = [report_page] + files(
  'archive.c',
  'band.c',
  'choosing.c',
  'designs.c',
  'excerpt.c',
  'failures.c',
  'folder.c',
  'front.c',
  'history.c',
  'interim.c',
  'islands.c',
  'json.c',
  'overlay.c',
  'page.c',
  'report.c',
  'run.c',
  'schedules.c',
  'sweep.c',
  'table.c',
  'texts.c',
)
