adapter_bytes = custom_target(
  input: 'adapter.py',
  output: 'adapter.inc',
  command: ['sh', '-c', 'od -An -v -td1 "$0" | sed "s/[0-9][0-9]*/&,/g"', '@INPUT@'],
  capture: true,
)

subdir('model')

core_sources += adapter_bytes
core_sources += files(
  'answer.c',
  'built_in.c',
  'champions.c',
  'child.c',
  'command_words.c',
  'diagnosis.c',
  'dialogue.c',
  'evaluator.c',
  'inputs.c',
  'kit.c',
  'lines.c',
  'listening.c',
  'loop.c',
  'marked.c',
  'once.c',
  'process.c',
  'programs.c',
  'python.c',
  'shell.c',
  'simulator.c',
  'solo.c',
  'sources.c',
  'trial.c',
  'vigil.c',
  'vitals.c',
)
