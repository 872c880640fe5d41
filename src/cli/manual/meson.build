fill = executable('fill', 'fill.c', dependencies: commands)

custom_target(
  input: 'polydeme.1.in',
  output: 'polydeme.1',
  command: fill,
  feed: true,
  capture: true,
  install: true,
  install_dir: get_option('mandir') / 'man1',
)
custom_target(
  'completion',
  input: 'completion.sh',
  output: 'polydeme',
  command: fill,
  feed: true,
  capture: true,
  install: true,
  install_dir: get_option('datadir') / 'bash-completion/completions',
)
