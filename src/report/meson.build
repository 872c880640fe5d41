# The report is a part of the command, and not of the library.
foreach option : ['d3', 'd3_licence']
  if not import('fs').is_file(get_option(option))
    error(get_option(option), 'is missing: install libjs-d3, or give its path as -D' + option)
  endif
endforeach

# Each comes after those that it imports.
report_modules = files(
  'page/main.js',
)

report_page = custom_target(
  input: ['page/page.html', 'page/style.css', get_option('d3'), get_option('d3_licence'), report_modules],
  output: 'page_start.c',
  command: [find_program('embed.sh'), '@INPUT@'],
  capture: true,
)

report_sources = [report_page] + files(
  'page.c',
  'report.c',
)
