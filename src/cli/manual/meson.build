fill = executable('fill', 'fill.c', dependencies: commands)

man_page = custom_target(
  input: 'polydeme.1.in',
  output: 'polydeme.1',
  command: fill,
  feed: true,
  capture: true,
  install: true,
  install_dir: get_option('mandir') / 'man1',
)
completion = custom_target(
  'completion',
  input: 'completion.sh',
  output: 'polydeme',
  command: fill,
  feed: true,
  capture: true,
  install: true,
  install_dir: get_option('datadir') / 'bash-completion/completions',
)
