core_sources += files(
  'answer.c',
  'built_in.c',
  'command.c',
  'diagnosis.c',
  'evaluator.c',
  'lines.c',
  'process.c',
  'shell.c',
)
